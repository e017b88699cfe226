"""Servers on loopback, each in a process of its own."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple

from bench.measuring import REVIEWPICK, Setup

KEY = secrets.token_hex(16)
ORIGIN = "https://shop.example"


class Server(NamedTuple):
    port: int
    process: int

    def connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port))

    def cpu_seconds(self) -> float:
        """So far, in all its threads and in the kernel."""
        user, system = Path(f"/proc/{self.process}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def service(setup: Setup) -> AbstractContextManager[Server]:
    """One worker on a copy of the index, set up as a live shop's is: with a key and a listed origin."""
    index = shutil.copyfile(setup.index_path, Path(tempfile.mkdtemp(dir=setup.folder)) / "served.db")
    return serving(*REVIEWPICK, "serve", str(index), f"--origin={ORIGIN}")


@contextmanager
def serving(*command: str) -> Iterator[Server]:
    """Run a command that takes `--port`, and wait until it listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments, environment = [*command, f"--port={port}"], os.environ | {"REVIEWPICK_API_KEY": KEY}
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(arguments, env=environment, stdout=log, stderr=log) as process,
    ):
        try:
            server = Server(port, process.pid)
            while not _listens(server):
                if process.poll() is not None:
                    log.seek(0)
                    raise RuntimeError(f"The server did not start: {log.read()}")
                time.sleep(0.1)
            yield server
        finally:
            process.terminate()


def _listens(server: Server) -> bool:
    try:
        server.connect().close()
    except ConnectionRefusedError:
        return False
    return True
