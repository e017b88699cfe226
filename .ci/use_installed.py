"""Use a plain install from an empty folder: the demo, the main job, a report, the service and its widget."""

import json
import socket
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

COMMAND = Path(sys.executable).with_name("reviewpick")


def run(*arguments):
    return subprocess.run([COMMAND, *arguments], stdout=subprocess.PIPE, text=True, check=True).stdout


def fetch(address):
    for _ in range(120):
        try:
            return build_opener(ProxyHandler({})).open(address).read().decode()
        except URLError:
            time.sleep(0.5)
    raise SystemExit(f"No answer from {address}")


assert find_spec("torch") is None
assert "light-sleeper" in run("demo", "--save", ".")
picks = json.loads(run("select", "reviews.csv", "--item", "old-mill", "--cares", "dogs", "--json"))["picks"]
assert len(picks) == 5
run("report", "shop.db", "-o", "report.html")
assert "Harbour" in Path("report.html").read_text()

with socket.socket() as free:
    free.bind(("127.0.0.1", 0))
    port = free.getsockname()[1]
home = f"http://127.0.0.1:{port}"
without_extra = subprocess.run([COMMAND, "collect", home, "-o", "a.jsonl"], capture_output=True, text=True, check=False)
assert "reviewpick[collect]" in without_extra.stderr
with subprocess.Popen([COMMAND, "serve", "shop.db", "--port", str(port)]) as server:
    try:
        assert len(json.loads(fetch(f"{home}/v1/items/old-mill/reviews?user=food-lover"))["picks"]) == 5
        assert "customElements" in fetch(f"{home}/widget.js")
        assert "<html" in fetch(f"{home}/")
    finally:
        server.terminate()
print("The install works.")
