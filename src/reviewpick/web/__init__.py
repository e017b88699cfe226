"""The HTTP service, the widget and the explorer."""

from typing import TYPE_CHECKING

from reviewpick.web.tokens import sign_reader

if TYPE_CHECKING:
    from reviewpick.web.app import create_app
else:

    def __getattr__(name: str) -> object:
        """A server that only signs tokens does not load FastAPI."""
        if name != "create_app":
            raise AttributeError(f"module 'reviewpick.web' has no attribute {name!r}")
        from reviewpick.web.app import create_app

        return create_app


__all__ = ["create_app", "sign_reader"]
