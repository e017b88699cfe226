"""A survey as tables for a spreadsheet."""

import numpy as np
import polars as pl

from reviewpick.arrays import Array
from reviewpick.report.counts import Counts
from reviewpick.report.survey import Survey

_QUOTE_COLUMNS = {
    **dict.fromkeys(["aspect", "side", "quote", "item_id", "item_name", "review_id"], pl.String()),
    "stars": pl.Float64(),
    "date": pl.Date(),
    "incentivised": pl.Boolean(),
}


def aspect_table(survey: Survey) -> pl.DataFrame:
    """A row an aspect that some review mentions, the most discussed first."""
    change, standing = survey.change, survey.standing
    columns = {"aspect": pl.Series(survey.aspects), **_opinions(survey.counts)}
    columns["stars_with_complaint"] = _numbers(survey.counts.stars_with_complaint)
    if not survey.is_shop:
        columns |= _shares("others", standing.other[0]) | {"against_others": _words(standing.aspects[0])}
    columns |= _shares("earlier", change.other) | _shares("recent", change.own) | {"trend": _words(change.aspects)}
    table = pl.DataFrame(columns)[np.array(list(survey.voices), np.int64)]
    for side, name in enumerate(("complaint", "praise")):
        voices = [both[side] for both in survey.voices.values()]
        table = table.with_columns(
            pl.Series(f"{name}_words", [", ".join(voice.themes) or None for voice in voices], pl.String),
            pl.Series(f"{name}_quote", [v.quotes[0].sentence if v.quotes else None for v in voices], pl.String),
        )
    return table


def item_table(survey: Survey) -> pl.DataFrame:
    """A row for each item and aspect."""
    standing, drift = survey.standing, survey.drift
    items = pl.DataFrame(
        {
            "item_id": [row.item_id for row in survey.items],
            "item_name": pl.Series([row.name for row in survey.items], dtype=pl.String),
            "stars": _numbers(standing.own.stars),
            "recent_stars": _numbers(drift.own.stars),
        }
    )
    columns = _opinions(standing.own) | _shares("others", standing.other) | {"against_others": _words(standing.aspects)}
    return _by_aspect(items, survey).with_columns(**columns, trend=_words(drift.aspects))


def period_table(survey: Survey) -> pl.DataFrame:
    """A row for each period and aspect."""
    line = survey.timeline
    counts = line.own if line else Counts.zeros(0, len(survey.aspects))
    periods = pl.DataFrame({"start": pl.Series(line.starts if line else [], dtype=pl.Date)})
    periods = periods.with_columns(period=pl.lit(line and line.unit, pl.String), stars=_numbers(counts.stars))
    return _by_aspect(periods, survey).with_columns(**_opinions(counts))


def quote_table(survey: Survey) -> pl.DataFrame:
    rows = [
        (survey.aspects[aspect], side, quote.sentence, *quote.item[:2], *quote[4:])
        for aspect, both in survey.voices.items()
        for side, voice in zip(("complaint", "praise"), both, strict=True)
        for quote in voice.quotes
    ]
    return pl.DataFrame(rows, _QUOTE_COLUMNS, orient="row").with_columns(pl.col("stars").round(2))


TABLES = {"aspects": aspect_table, "items": item_table, "periods": period_table, "quotes": quote_table}


def _by_aspect(groups: pl.DataFrame, survey: Survey) -> pl.DataFrame:
    return groups.join(pl.DataFrame({"aspect": survey.aspects}), how="cross", maintain_order="left_right")


def _opinions(counts: Counts) -> dict[str, pl.Series]:
    reviews = np.broadcast_to(counts.reviews[..., None], counts.mentions.shape)
    whole = {"reviews": reviews, "mentions": counts.mentions, "praise": counts.praise, "complaints": counts.complaints}
    return {name: pl.Series(values.ravel()).cast(pl.Int64) for name, values in whole.items()} | _shares("", counts)


def _shares(whose: str, counts: Counts) -> dict[str, pl.Series]:
    shares = {"praise_share": counts.praise_share, "complaint_share": counts.complaint_share}
    return {f"{whose}_{name}".lstrip("_"): _numbers(values) for name, values in shares.items()}


def _numbers(values: Array) -> pl.Series:
    return pl.Series(values.ravel().round(4), nan_to_null=True)


def _words(verdicts: Array) -> pl.Series:
    return pl.Series(["worse", None, "better"]).gather(verdicts.ravel() + 1)
