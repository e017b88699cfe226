"""What can go wrong. Each message is one line that names the cause and the fix."""

import sys
from importlib.util import find_spec


class ReviewpickError(Exception):
    """The base of every error that reviewpick raises on purpose."""


class SourceError(ReviewpickError, ValueError):
    """Reviews cannot be read: a missing file or column, an ambiguous value, or a limit passed."""


class RequestError(ReviewpickError, ValueError):
    """An argument makes no sense: an unknown aspect or method, or a number out of range."""


class UnknownItemError(ReviewpickError, LookupError):
    """The index holds no such item."""


class StoreError(ReviewpickError):
    """The index cannot be opened or written: no index, a newer format, or a full disk."""


class EncoderError(ReviewpickError):
    """The sentence encoder cannot be had."""


class MissingExtraError(ReviewpickError, ImportError):
    """A feature needs packages that are not installed."""


# Another environment's pip would not find the project installed, and would ask a registry for its name.
PYTHON = f'"{sys.executable}"' if " " in sys.executable else sys.executable


def install_command(extra: str) -> str:
    return f'{PYTHON} -m pip install "reviewpick[{extra}]"'


def require_extra(extra: str, *modules: str) -> None:
    """Stop with the install command unless every one of `modules` is installed."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise MissingExtraError(f"This needs {', '.join(missing)}. Install it with: {install_command(extra)}")
