"""Use a plain install from an empty folder: the demo, the main job, a report, the service and its widget.

The argument is a list of the files that the package must hold.
"""

import json
import re
import subprocess
import sys
import time
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

COMMAND = Path(sys.executable).with_name("reviewpick")


def run(*arguments):
    return subprocess.run([COMMAND, *arguments], stdout=subprocess.PIPE, text=True, check=True, timeout=600).stdout


def fetch(address):
    for _ in range(240):
        try:
            return build_opener(ProxyHandler({})).open(address, timeout=120).read().decode()
        except URLError as error:
            if not isinstance(error.reason, ConnectionRefusedError):
                raise
            time.sleep(0.5)
    raise SystemExit(f"No answer from {address}")


assert find_spec("torch") is None
package = files("reviewpick")
assert package.is_relative_to(sys.prefix), package
left_behind = [name for name in Path(sys.argv[1]).read_text().splitlines() if not (package / name).is_file()]
assert not left_behind, left_behind

assert "light-sleeper" in run("demo", "--save", ".")
options = ["--item", "old-mill", "--aspects", "hotel", "--cares", "dogs", "--json"]
assert len(json.loads(run("select", "reviews.csv", *options))["picks"]) == 5
run("report", "shop.db", "-o", "report.html")
assert "Harbour" in Path("report.html").read_text("utf-8")

output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
with subprocess.Popen([COMMAND, "serve", "shop.db", "--port", "0"], **output) as server:
    try:
        home = next(found[1] for line in server.stdout if (found := re.match(r"Serving at (\S+?)/?\s", line)))
        assert len(json.loads(fetch(f"{home}/v1/items/old-mill/reviews?user=food-lover"))["picks"]) == 5
        assert "customElements" in fetch(f"{home}/widget.js")
        assert "<html" in fetch(f"{home}/")
        assert "reviewpick[collect]" in subprocess.run([COMMAND, "collect", home, "-o", "a.jsonl"], **output).stdout
    finally:
        server.terminate()
        print(server.stdout.read(), end="")
print("The install works.")
