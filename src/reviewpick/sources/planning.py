"""Settle, before any row is cleaned, what only a whole source can tell: roles, rating scale, date order, id clashes."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.cells import FEW, as_text, tally
from reviewpick.sources.cleaning import Plan, convert
from reviewpick.sources.dates import days, find_order
from reviewpick.sources.formats.opening import naming
from reviewpick.sources.formats.tables import BROKEN, Table
from reviewpick.sources.ids import ids
from reviewpick.sources.mapping import Roles, find_roles, is_standard, names_reviews, standard_roles
from reviewpick.sources.messages import NoReviewsError
from reviewpick.sources.ratings import Scale, find_scale, passes_five
from reviewpick.sources.repeats import clashing_ids, content_marks
from reviewpick.sources.report import Report, TableReport


@dataclass
class Survey:
    """One table's roles, and the values in it that bear on the whole."""

    table: Table
    roles: Roles
    rows: int = 0
    ratings: Counter[Any] = field(default_factory=Counter)
    dates: set[Any] = field(default_factory=set)
    id_hashes: list[pl.Series] = field(default_factory=list)

    def columns(self) -> list[str]:
        return self.roles.used() + [BROKEN] * (BROKEN in self.table.columns)


def survey_tables(tables: list[Table], named: Mapping[str, str | None], report: Report) -> list[Survey]:
    surveys: list[Survey] = []
    refusals: list[SourceError] = []
    sure = [bool(named.get("text")) or not table.incidental or names_reviews(table.columns) for table in tables]
    for table, is_sure in zip(tables, sure, strict=True):
        if not is_sure and any(sure):
            report.skipped.append(table.name)
            continue
        try:
            with naming(table.name):
                surveys.append(_survey(table, _roles(table, named)))
        except NoReviewsError as refusal:
            if table.parts and not table.incidental:
                raise
            refusals.append(refusal)
            report.skipped.append(table.name)
    if not surveys:
        raise refusals[0] if refusals else SourceError("There are no rows to read. Give at least one review.")
    with_items = {"item_id" in survey.roles.columns: survey.table.name or "a frame" for survey in surveys}
    if len(with_items) == 2:
        raise SourceError(
            f"{with_items[True]} names items and {with_items[False]} does not. Give both an item_id column."
        )
    return surveys


def _roles(table: Table, named: Mapping[str, str | None]) -> Roles:
    if not table.parts:
        raise NoReviewsError("There are no rows to read. Give at least one review.")
    if not named and is_standard(table.columns):
        return standard_roles(table.columns)
    sample = table.sample().with_columns(pl.col(pl.String).replace("", None))
    return find_roles(sample.unique(maintain_order=True), named)  # repeated rows are no evidence


def _survey(table: Table, roles: Roles) -> Survey:
    survey = Survey(table, roles)
    roles.notes += filter(None, [table.note])
    wanted = {role: roles.columns[role] for role in ("rating", "date", "review_id") if role in roles.columns}
    text = None if table.typed and wanted else roles.columns.get("text", roles.used()[0])
    for batch in table.batches(list(dict.fromkeys([*wanted.values(), *filter(None, [text])]))):
        survey.rows += batch.height
        if "review_id" in wanted:
            survey.id_hashes.append(ids(batch[wanted["review_id"]], table.typed).drop_nulls().hash())
        if "text" in roles.columns and text and batch[text].null_count():  # a row of totals has no say
            batch = batch.filter(as_text(batch[text]).is_not_null())
        if "rating" in wanted:
            survey.ratings += tally(batch[wanted["rating"]])
        if "date" in wanted:
            survey.dates.update(tally(days(batch[wanted["date"]])))
    return survey


def make_plans(surveys: list[Survey], scale: Scale | None, order: str | None, report: Report) -> list[Plan]:
    """Where a table is too small to show its scale or date order, others with the same column speak for it."""
    all_ratings: defaultdict[str, Counter[Any]] = defaultdict(Counter)
    all_dates: defaultdict[str, set[Any]] = defaultdict(set)
    ten_point: dict[tuple[str, ...], str] = {}  # a header, and a table under it whose ratings pass 5
    for survey in surveys:
        if passes_five(survey.ratings):
            ten_point[tuple(survey.table.columns)] = survey.table.name or "another frame"
        all_ratings[survey.roles.columns.get("rating", "")] += survey.ratings
        all_dates[survey.roles.columns.get("date", "")] |= survey.dates
    plans = []
    for survey in surveys:
        table, columns = survey.table, survey.roles.columns
        # A few rows in the standard names are taken at their word: they are too few to show another scale.
        strict = table.in_memory and survey.rows <= FEW and is_standard(table.columns)
        plan = Plan(survey.roles, typed=table.typed, strict=strict)
        with naming(table.name):
            if scale:
                plan.scale = scale
            elif (rating := columns.get("rating")) and not plan.strict and "rating_top" not in columns:
                plan.scale = _scale(survey, all_ratings[rating], ten_point.get(tuple(table.columns)))
            if date := columns.get("date"):
                plan.date_order = order or _date_order(survey.dates, all_dates[date], date)
        unused = [name for name in table.columns if name not in survey.columns()]
        shown_scale = str(plan.scale) if "rating" in columns else None
        report.tables.append(TableReport(table.name, survey.roles, unused, shown_scale, plan.date_order))
        plans.append(plan)
    return plans


def _scale(survey: Survey, shared: Counter[Any], twin: str | None) -> Scale:
    """Ratings up to 5 are stars, unless the layout, the items' averages or a `twin` table speak for ten points."""
    roles = survey.roles
    if roles.scale:
        return Scale(roles.scale)
    witness = twin or (roles.ten_point_average and f'"{roles.ten_point_average}"')
    return find_scale(survey.ratings if survey.rows > FEW else shared, roles.columns["rating"], witness)


def _date_order(own: set[Any], shared: set[Any], column: str) -> str | None:
    try:
        return find_order(own, column)
    except SourceError:
        return find_order(shared, column)


def find_clashes(surveys: list[Survey], plans: list[Plan]) -> pl.Series | None:
    """The ids that different reviews share. Only batches in which an id recurs are cleaned to find out."""
    hashes = [part for survey in surveys for part in survey.id_hashes]
    if not hashes or (every := pl.concat(hashes)).n_unique() == len(every):
        return None
    recurring = every.filter(every.is_duplicated()).unique().implode()
    marks = []
    for survey, plan in zip(surveys, plans, strict=True):
        if column := survey.roles.columns.get("review_id"):
            first_row = survey.table.first_row
            for batch in survey.table.batches(survey.columns()):
                recurs = ids(batch[column], plan.typed).hash().is_in(recurring)
                if recurs.any():
                    with naming(survey.table.name):
                        kept = convert(batch, plan, first_row).kept()
                    kept = kept.filter(kept["review_id"].hash().is_in(recurring))
                    marks.append(pl.DataFrame({"review_id": kept["review_id"], "mark": content_marks(kept.to_dict())}))
                first_row += batch.height
    return clashing_ids(pl.concat(marks))
