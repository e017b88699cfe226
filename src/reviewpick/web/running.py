"""Run the service under uvicorn, in this process or in several."""

import dataclasses
import json
import os
import socket
import sys
import tempfile
from functools import partial

import uvicorn
from fastapi import FastAPI

import reviewpick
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
    # No access log: its lines would hold readers' ids and interests.
    serve = partial(uvicorn.run, host=host, port=port, access_log=False, log_level="warning", server_header=False)
    if workers == 1:
        return serve(_app(index, settings))
    with tempfile.TemporaryDirectory(prefix="reviewpick-metrics-") as folder:
        os.environ.setdefault("PROMETHEUS_MULTIPROC_DIR", folder)
        os.environ[_HANDOVER] = json.dumps([place, dataclasses.asdict(settings)])
        return serve(f"{__name__}:{worker_app.__name__}", factory=True, workers=workers)


def worker_app() -> FastAPI:
    place, settings = json.loads(os.environ[_HANDOVER])
    return _app(reviewpick.open(place), Settings(**settings))


def _app(index: Index, settings: Settings) -> FastAPI:
    # A quick request gives up the interpreter at every SQL call, and by default waits 5 ms each time for a busy thread.
    sys.setswitchinterval(0.0005)
    return app_for(index, settings)
