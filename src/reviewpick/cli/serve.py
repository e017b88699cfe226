"""`reviewpick serve`."""

from reviewpick.cli.options import IndexPath


def serve(index_path: IndexPath, port: int = 8000) -> None:
    """Serve picks over HTTP on this machine."""
    import uvicorn
    from fastapi import FastAPI

    import reviewpick

    app, index = FastAPI(), reviewpick.open(index_path)

    @app.get("/v1/items/{item:path}/reviews")
    def reviews(
        item: str, user: str | None = None, cares: str | None = None, k: int = 5, method: str = "personal"
    ) -> object:
        return index.select(item, user, cares=cares, k=k, method=method).to_dict()

    uvicorn.run(app, port=port)
