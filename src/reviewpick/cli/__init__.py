"""The `reviewpick` command."""

import io
import re
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import reviewpick
from reviewpick.cli.terminal import show, tell
from reviewpick.errors import RequestError, ReviewpickError

_COMMANDS = {  # the heading in the help, then each command's function
    "Pick": ["select.select", "batch.batch", "items.items", "profile.profile", "demo.demo"],
    "Look into reviews": ["inspect.inspect", "aspects.aspects", "report.report", "evaluate.evaluate"],
    "Make an index": ["build.build", "collect.collect", "maintain.rebuild", "maintain.copy", "maintain.info"],
    "Keep it live": ["serve.serve", "updates.add", "updates.remove", "updates.forget", "updates.sync"],
}


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except Exception as error:
            if message := getattr(error, "message", None):  # a usage error quotes arguments, addresses among them
                vars(error)["message"] = re.sub(r"(?<=://).*@|(?<=password=)\S+", "***", message)
            raise


def make_app(only: str | None = None) -> typer.Typer:
    """The commands. With `only`, just that one, as importing and parsing the rest would slow every run."""
    app = typer.Typer(cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_options)
    commands = [(heading, *target.split(".")) for heading, targets in _COMMANDS.items() for target in targets]
    for heading, module, name in [command for command in commands if command[2] == only] or commands:
        app.command(rich_help_panel=heading)(getattr(import_module(f"reviewpick.cli.{module}"), name))
    return app


def main(arguments: list[str] | None = None) -> None:
    """Exits with 0 on success, 2 for a wrong argument, and 1 for any other failure."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows a pipe's own encoding cannot hold every review
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        make_app(arguments[0] if arguments else None)(arguments, prog_name="reviewpick")
    except ReviewpickError as error:
        tell(f"Error: {error}")
        sys.exit(2 if isinstance(error, RequestError) else 1)
    except OSError as error:
        tell(f"Error: {error.filename}: {error.strerror}." if error.filename else f"Error: {error}")
        sys.exit(1)
    except KeyboardInterrupt:  # while the command is imported; typer sees to it once it runs
        sys.exit(130)


def _show_version(asked: bool) -> None:
    if asked:
        show(f"reviewpick {reviewpick.__version__}")
        raise typer.Exit


def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Pick the few reviews worth each reader's time. Start with: reviewpick select reviews.csv"""
