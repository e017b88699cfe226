"""Arguments that several commands share."""

from typing import Annotated

import typer

from reviewpick.errors import RequestError

Sources = Annotated[
    list[str], typer.Argument(metavar="SOURCE...", help="Review files, a folder, a database address, or - for stdin.")
]
IndexPath = Annotated[str, typer.Argument(metavar="INDEX", help="An index file or a postgresql:// address.")]
IndexOrSources = Annotated[list[str], typer.Argument(metavar="SOURCE...", help="An index, or review files.")]
Tips = Annotated[list[str] | None, typer.Option(help="A file of tips. Without one, titles and short reviews stand in.")]
K = Annotated[int, typer.Option("-k", "--k", help="How many reviews to pick.")]
Method = Annotated[str, typer.Option(help="personal, ptrs, ctrs, qtrs, perview or effmaxcover.")]
Delta = Annotated[float | None, typer.Option(help="ptrs: added to each aspect's weight. 0.0001 by default.")]
Alpha = Annotated[float | None, typer.Option(help="Tip methods: the floor on mean efficiency. 0.5 by default.")]
Beta = Annotated[float | None, typer.Option(help="Tip methods: the weight of efficiency. 0.9 by default.")]
Columns = Annotated[
    list[str] | None, typer.Option("--column", metavar="STANDARD=YOURS", help="Name a column, such as text=Body.")
]
Query = Annotated[str | None, typer.Option(help="The SQL query to run, where the source is a database.")]
RatingScale = Annotated[
    str | None, typer.Option(metavar="SCALE", help="What ratings run over: 5, 10, 100, a range such as 0-4, or thumbs.")
]
DateOrder = Annotated[str | None, typer.Option(metavar="ORDER", help="How to read 01/02/03: dmy, mdy or ymd.")]
Aspects = Annotated[str, typer.Option(help="auto, discover, a built-in pack, or a TOML file.")]
Encoder = Annotated[str, typer.Option(help="default, none, a folder, or the name of an ONNX model on Hugging Face.")]
Tagger = Annotated[str | None, typer.Option(help="learned (the default), seeds or bootstrap.")]
Preset = Annotated[str | None, typer.Option(help="paper: use the papers' own parts throughout.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def column_names(pairs: list[str] | None) -> dict[str, str]:
    """Turn `--column text=Body` into {"text": "Body"}."""
    for pair in pairs or []:
        if "=" not in pair:
            raise RequestError(f"--column {pair} names one side only. Write it as STANDARD=YOURS, such as text=Body.")
    return dict(pair.split("=", 1) for pair in pairs or [])
