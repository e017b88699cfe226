import os
import socket
import subprocess
import sys
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from huggingface_hub import scan_cache_dir

from reviewpick.errors import EncoderError
from reviewpick.text.encoder import DEFAULT, load_encoder


@pytest.fixture(scope="module")
def folder():
    """The default encoder's files."""
    load_encoder()
    repository = next(repository for repository in scan_cache_dir().repos if repository.repo_id == DEFAULT)
    return next(iter(repository.revisions)).snapshot_path


@pytest.fixture
def hub(folder):
    """A local stand-in for the hub that serves the default encoder, and its list of requests."""
    asked = []

    class Files(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            path = folder / self.path.partition(f"{folder.name}/")[2]
            body = path.read_bytes() if path.is_file() else b""
            self.send_response(200 if body else 404)
            self.send_header("X-Repo-Commit", folder.name)
            self.send_header("ETag", sha256(body).hexdigest())
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def load_afresh(home, **settings):
    code = "from reviewpick.text.encoder import load_encoder; load_encoder(notify=print)"
    kept = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    settings |= {"HF_HOME": str(home), "HF_HUB_DISABLE_TELEMETRY": "1", "NO_PROXY": "127.0.0.1"}
    return subprocess.run([sys.executable, "-c", code], env=kept | settings, capture_output=True, text=True)


def test_like_texts_get_like_unit_vectors_in_the_order_given():
    vectors = load_encoder().embed(["no noise at night in our room", "pizza", "a quiet room", "long " * 900, ""])
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert vectors[0] @ vectors[2] > vectors[0] @ vectors[1] + 0.3
    assert load_encoder().embed([]).shape == (0, 384)


def test_it_is_downloaded_once_with_a_notice_of_its_size(hub, tmp_path):
    address, asked = hub
    first = load_afresh(tmp_path, HF_ENDPOINT=address)
    assert first.returncode == 0, first.stderr
    assert "(22 MB)" in first.stdout
    asked.clear()
    second = load_afresh(tmp_path, HF_ENDPOINT=address)
    assert (second.returncode, second.stdout, asked) == (0, "", [])


def test_with_no_cache_and_no_network_the_error_names_the_ways_on(tmp_path):
    message = load_afresh(tmp_path, HF_HUB_OFFLINE="1").stderr.splitlines()[-1]
    assert "EncoderError" in message
    assert "--encoder FOLDER" in message
    assert "--encoder none" in message


def test_a_folder_serves_as_the_encoder(folder):
    assert np.array_equal(load_encoder(folder).embed(["towel"]), load_encoder().embed(["towel"]))


def test_a_folder_that_is_empty_or_damaged_is_refused(tmp_path):
    with pytest.raises(EncoderError, match="is no encoder"):
        load_encoder(tmp_path)
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).write_text("nonsense")
    with pytest.raises(EncoderError, match="damaged"):
        load_encoder(tmp_path)


def test_an_unreachable_hub_gets_the_error_and_no_retries(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        stderr = load_afresh(tmp_path, HF_ENDPOINT=f"http://127.0.0.1:{closed.getsockname()[1]}").stderr
    assert "--encoder none" in stderr.splitlines()[-1]
    assert "Retrying" not in stderr
