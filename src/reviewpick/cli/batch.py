"""`reviewpick batch`."""

from pathlib import Path
from typing import Annotated

import typer

import reviewpick
from reviewpick.cli.options import Alpha, Beta, Delta, IndexPath, K, Method
from reviewpick.cli.terminal import show, tell
from reviewpick.errors import RequestError
from reviewpick.escape import for_spreadsheet


def batch(
    index_path: IndexPath,
    pairs: Annotated[str, typer.Argument(help="A file of item_id and user_id, or - for stdin.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .csv, .jsonl or .parquet file. By default, CSV on stdout.")
    ] = None,
    k: K = 5,
    method: Method = "personal",
    delta: Delta = None,
    alpha: Alpha = None,
    beta: Beta = None,
) -> None:
    """Pick for many readers and items at once."""
    kind = output.suffix.lower() if output else ".csv"
    if kind not in (".csv", ".jsonl", ".parquet"):
        raise RequestError(f"{output} has no known ending. Name a .csv, .jsonl or .parquet file.")
    for given, held in ((pairs, "pairs"), (index_path, "index")):
        if output and output.is_file() and Path(given).is_file() and output.samefile(given):
            raise RequestError(f"{output} holds the {held}. Name another file for the picks.")
    with reviewpick.open(index_path) as index:
        picks = index.select_many(pairs, k, method=method, delta=delta, alpha=alpha, beta=beta)
    if output is None:
        show(for_spreadsheet(picks).write_csv().removesuffix("\n"))
        return
    writers = {".csv": for_spreadsheet(picks).write_csv, ".jsonl": picks.write_ndjson, ".parquet": picks.write_parquet}
    with output.open("wb") as file:
        writers[kind](file)  # type: ignore[operator]
    tell(f"Wrote {picks.height:,} picks to {output}.")
