"""An evaluation's results, and the files that they are written to."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import polars as pl

from reviewpick.errors import MissingExtraError, require_extra
from reviewpick.escape import for_spreadsheet
from reviewpick.evaluation.findings import Findings, Plot
from reviewpick.evaluation.markdown import as_text, markdown_table
from reviewpick.index.learning import Notify


class Evaluation:
    """`tables` holds a polars frame by name. `notes` say what was run, and what was left out."""

    def __init__(self, findings: Iterable[Findings]) -> None:
        parts = list(findings)
        self._tables = [table for part in parts for table in part.tables]
        self._plots = [plot for part in parts for plot in part.plots]
        self.notes: list[str] = [note for part in parts for note in part.notes]
        self.tables: dict[str, pl.DataFrame] = {table.name: table.frame for table in self._tables}

    def to_markdown(self) -> str:
        """The notes and every table."""
        return self._page(())

    def write(self, folder: str | os.PathLike[str], *, notify: Notify | None = None) -> list[Path]:
        """Write results.md, a CSV file a table and a PNG file a plot, and return their paths.

        Without matplotlib the plots are left out, and both `notify` and results.md say how to get it.
        """
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        plots, missing, paths = self._plots, [], [folder / "results.md"]
        try:
            require_extra("plots", *["matplotlib"] * bool(plots))
        except MissingExtraError as error:
            plots, missing = [], [f"The plots were not drawn. {error}"]
            if notify:
                notify(missing[0])
        paths[0].write_text(self._page(plots, missing), encoding="utf-8")
        for table in self._tables:
            paths.append(folder / f"{table.name}.csv")
            for_spreadsheet(table.frame).write_csv(paths[-1])
        for plot in plots:
            paths.append(folder / f"{plot.name}.png")
            _save(plot, paths[-1])
        return paths

    def _page(self, plots: Sequence[Plot], more_notes: Sequence[str] = ()) -> str:
        notes = "\n".join(f"- {as_text(note)}" for note in (*self.notes, *more_notes))
        blocks = ["# Evaluation", notes, "A figure after ± is half the width of a 95% confidence interval."]
        for table in self._tables:
            blocks += [f"## {table.title}", table.caption, markdown_table(table.frame)]
        if plots:
            blocks += ["## Plots", *(f"![{plot.title}]({plot.name}.png)" for plot in plots)]
        return "\n\n".join(filter(None, blocks)) + "\n"


def _save(plot: Plot, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(layout="constrained")
    plot.draw(figure)
    if not figure.get_suptitle():
        figure.suptitle(plot.title)
    figure.savefig(path, dpi=150)
