"""Arguments that several commands share."""

from typing import Annotated

import typer

from reviewpick.errors import RequestError

Sources = Annotated[
    list[str], typer.Argument(metavar="SOURCE...", help="Review files, a folder, a database address, or - for stdin.")
]
IndexPath = Annotated[str, typer.Argument(metavar="INDEX", help="An index file or a postgresql:// address.")]
Columns = Annotated[
    list[str] | None, typer.Option("--column", metavar="STANDARD=YOURS", help="Name a column, such as text=Body.")
]
Query = Annotated[str | None, typer.Option(help="The SQL query to run, where the source is a database.")]
Aspects = Annotated[str, typer.Option(help="auto, discover, a built-in pack, or a TOML file.")]
Encoder = Annotated[str, typer.Option(help="default, none, a folder, or the name of an ONNX model on Hugging Face.")]
Preset = Annotated[str | None, typer.Option(help="paper: use the papers' own parts throughout.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def column_names(pairs: list[str] | None) -> dict[str, str]:
    """Turn `--column text=Body` into {"text": "Body"}."""
    for pair in pairs or []:
        if "=" not in pair:
            raise RequestError(f"--column {pair} names one side only. Write it as STANDARD=YOURS, such as text=Body.")
    return dict(pair.split("=", 1) for pair in pairs or [])
