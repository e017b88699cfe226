"""Run the service under uvicorn, in this process or in several."""

import dataclasses
import gc
import json
import os
import socket
import sys
import tempfile
from typing import Any

import uvicorn
from starlette.types import ASGIApp

import reviewpick
from reviewpick.compiling import expect_many_requests
from reviewpick.errors import RequestError
from reviewpick.index.index import Index
from reviewpick.web.app import app_for
from reviewpick.web.settings import Settings

_HANDOVER = "REVIEWPICK_WORKER_SETTINGS"


def free_address(host: str, port: int) -> tuple[str, int]:
    """The numeric address that `host` stands for, once it is known to be free. Port 0 is any free port."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as trial:
            return trial.getsockname()[0], trial.getsockname()[1]
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such host"
        raise RequestError(f"Cannot listen on {host}, port {port}: {cause}. Choose another --host or --port.") from None


def run(index: Index, place: str, settings: Settings, host: str, port: int, workers: int) -> None:
    """Serve until stopped. With several workers, each opens `place` for itself."""
    if workers == 1:
        return run_app(_warm_app(index, settings), host=host, port=port)
    with tempfile.TemporaryDirectory(prefix="reviewpick-metrics-") as folder:
        os.environ.setdefault("PROMETHEUS_MULTIPROC_DIR", folder)
        os.environ[_HANDOVER] = json.dumps([place, dataclasses.asdict(settings)])
        return run_app(f"{__name__}:{worker_app.__name__}", host=host, port=port, factory=True, workers=workers)


def run_app(app: ASGIApp | str, **options: Any) -> None:
    _tune_interpreter()
    # No access log: its lines would hold readers' ids and interests.
    uvicorn.run(app, access_log=False, log_level="warning", server_header=False, **options)


def worker_app() -> ASGIApp:
    place, settings = json.loads(os.environ[_HANDOVER])
    app = _warm_app(reviewpick.open(place), Settings(**settings))
    _tune_interpreter()
    return app


def _warm_app(index: Index, settings: Settings) -> ASGIApp:
    """Load the compiled kernels now, so that no shopper waits for it."""
    expect_many_requests()
    for item in index.items(limit=1):
        index.select(item.item_id, history=[item.item_id])
    return app_for(index, settings)


def _tune_interpreter() -> None:
    # A quick request gives up the interpreter at every SQL call, and by default waits 5 ms each time for a busy thread.
    sys.setswitchinterval(0.0005)
    # The cache is many small objects that hold no cycles, and by default the collector keeps pausing to walk them.
    gc.freeze()
    gc.set_threshold(20_000)
