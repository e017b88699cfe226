"""A progress bar on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int | None], None]]:
    """Yields a function of the stage, how much is done, and of how much. Away from a terminal it draws nothing."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = SpinnerColumn(), TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    task = bar.add_task("Starting", total=None)

    def advance(stage: str, done: int, total: int | None) -> None:
        bar.tasks[0].total = total  # update() cannot go back to an unknown total
        bar.update(task, description=f"{stage}: {done:,}" if done else stage, completed=done)

    with bar:
        yield advance
