"""The floor for the service: a FastAPI app whose one route does nothing, run just as the service is."""

import sys

from fastapi import FastAPI

from reviewpick.web.running import run_app

app = FastAPI()


@app.get("/")
async def nothing():
    return {}


if __name__ == "__main__":
    run_app(app, port=int(sys.argv[1].removeprefix("--port=")))
