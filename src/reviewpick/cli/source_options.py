"""Options that settle what a reviews file leaves open."""

from typing import Annotated

import typer

RatingScale = Annotated[
    str | None, typer.Option(metavar="SCALE", help="What ratings run over: 5, 10, 100, a range such as 0-4, or thumbs.")
]
DateOrder = Annotated[str | None, typer.Option(metavar="ORDER", help="How to read 01/02/03: dmy, mdy or ymd.")]
