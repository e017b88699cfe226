"""`reviewpick select`."""

from typing import Annotated

import typer

from reviewpick.cli.cards import show_selection
from reviewpick.cli.opening import index_or_reviews
from reviewpick.cli.options import (
    Alpha,
    AsJson,
    Aspects,
    Beta,
    Columns,
    DateOrder,
    Delta,
    Encoder,
    IndexOrSources,
    K,
    Method,
    Query,
    RatingScale,
    Tips,
)
from reviewpick.cli.terminal import show_json
from reviewpick.errors import RequestError


def _filter(*names: str, help: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(*names, help=help, rich_help_panel="Filters")
    return option


def select(
    sources: IndexOrSources,
    item: Annotated[str | None, typer.Option(help="The item's id. Not needed if there is only one.")] = None,
    user: Annotated[str | None, typer.Option(help="The reader's id or e-mail address.")] = None,
    cares: Annotated[
        list[str] | None, typer.Option(help='Aspects ("noise, bed"), weights ("noise=2, bed=1") or free text.')
    ] = None,
    history: Annotated[
        list[str] | None, typer.Option(help="Items that the reader viewed or bought, such as a,b.")
    ] = None,
    k: K = 5,
    words: Annotated[int | None, typer.Option(help="Fit all the picks into this many words.")] = None,
    method: Method = "personal",
    shown: Annotated[list[str] | None, typer.Option(help="Ids of reviews already shown, to get the next.")] = None,
    as_json: AsJson = False,
    stars: Annotated[str | None, _filter(help="Only these ratings, such as 1,2.")] = None,
    since: Annotated[str | None, _filter(help="Only from this date, such as 2026-01-31.")] = None,
    until: Annotated[str | None, _filter(help="Only up to this date.")] = None,
    verified: Annotated[bool, _filter("--verified", help="Only verified purchases.")] = False,
    photos: Annotated[bool, _filter("--photos", help="Only reviews with photos.")] = False,
    aspect: Annotated[str | None, _filter(help="Only reviews that mention this aspect.")] = None,
    language: Annotated[str | None, _filter(help="Only this language, such as en.")] = None,
    delta: Delta = None,
    alpha: Alpha = None,
    beta: Beta = None,
    tips: Tips = None,
    aspects: Aspects = "auto",
    encoder: Encoder = "default",
    column: Columns = None,
    query: Query = None,
    rating_scale: RatingScale = None,
    date_order: DateOrder = None,
) -> None:
    """Pick one reader's reviews of one item, from an index or straight from a reviews file."""
    from reviewpick.index.request import Filters, Request

    wish, ratings = ", ".join(cares) if cares else None, _ratings(stars)
    filters = Filters(ratings, since, until, verified or None, photos or None, aspect, language)
    # Checked here too, so that a slip is reported before a build and not after it.
    Request(None, wish, history or (), k, words, method, (), filters, delta, alpha, beta).checked()
    with index_or_reviews(sources, tips, aspects, encoder, column, query, rating_scale, date_order) as index:
        selection = index.select(
            item,
            user,
            cares=wish,
            history=_ids(history),
            k=k,
            words=words,
            method=method,
            shown=_ids(shown),
            **filters._asdict(),
            delta=delta,
            alpha=alpha,
            beta=beta,
        )
    if as_json:
        show_json(selection.to_dict())
    else:
        show_selection(selection)


def _ids(given: list[str] | None) -> list[str]:
    """`a,b` may be two ids or one that holds a comma. Unknown ids do no harm, so it is passed as both."""
    return [one.strip() for listed in given or [] for one in dict.fromkeys([listed, *listed.split(",")])]


def _ratings(stars: str | None) -> list[int] | None:
    try:
        return None if stars is None else [int(star) for star in stars.split(",")]
    except ValueError:
        raise RequestError(f"--stars is {stars!r}. Give whole numbers from 1 to 5, such as 1,2.") from None
