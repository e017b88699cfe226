"""A survey as one HTML page. The template escapes all that it is given."""

from functools import cache

import jinja2
import numpy as np

from reviewpick.escape import for_terminal
from reviewpick.report import headlines, wording
from reviewpick.report.charts import Axis
from reviewpick.report.clicks import lift_of
from reviewpick.report.contrasts import FALSE_DISCOVERY_RATE
from reviewpick.report.survey import Survey

_ITEMS_LISTED = 25
_ASPECTS_LISTED = 10


def page_of(survey: Survey) -> str:
    counts, standing = survey.counts, survey.standing
    axis = Axis(survey.timeline) if survey.timeline else None
    others = None if survey.is_shop or not standing.other.reviews[0] else standing.other[0]
    by_complaints = [aspect for aspect in np.argsort(-counts.complaints, kind="stable") if counts.complaints[aspect]]
    shares = [side for group in filter(None, (counts, others)) for side in (group.complaint_share, group.praise_share)]
    listed = standing.own[:_ITEMS_LISTED]
    heat = listed.complaints / (listed.reviews[:, None] + 10)  # one complaint in three reviews is no emergency
    page = _template().render(
        survey._asdict(),
        title="All items" if survey.is_shop else wording.item_name(survey.items[0]),
        headlines=headlines.headlines(survey),
        behind=headlines.items_behind(survey),
        moving=headlines.items_moving(survey, -1) + headlines.items_moving(survey, 1),
        others=others,
        lift=survey.clicks and lift_of(survey.clicks.personal, survey.clicks.held_out),
        axis=axis if axis and len(axis.names) > 1 else None,
        widest=max(np.max(shares), 0.01),
        listed_items=survey.items[:_ITEMS_LISTED],
        listed_aspects=by_complaints[:_ASPECTS_LISTED],
        heat=heat / max(heat.max(), 0.1),
        false_discovery_rate=FALSE_DISCOVERY_RATE,
    )
    return for_terminal(page)  # a stray change of writing direction must not reach past its own text


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("reviewpick.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    names = "percent", "number", "counted", "stars", "day", "capital", "item_name"
    environment.filters |= {name: getattr(wording, name) for name in names}
    return environment.get_template("page.html")
