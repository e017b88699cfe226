"""A selection as cards in a terminal: praise in green, faults in red, or between « » where there is no colour."""

from __future__ import annotations

import os
import shutil
import sys
import textwrap
from typing import TYPE_CHECKING

from reviewpick.escape import for_terminal

if TYPE_CHECKING:
    from reviewpick.index.results import Pick, Selection

# Control characters stand in for styles while text is wrapped. None can come from a review.
_PRAISE, _FAULT, _NEUTRAL, _END, _BOLD, _DIM, _PLAIN = "\x01\x02\x03\x04\x05\x06\x07"
_STYLES = {_PRAISE: ("32", "«"), _FAULT: ("31", "«"), _NEUTRAL: ("36", "«"), _END: ("0", "»")}
_STYLES |= {_BOLD: ("1", ""), _DIM: ("2", ""), _PLAIN: ("0", "")}
_MARKS = {"praise": _PRAISE, "fault": _FAULT, None: _NEUTRAL}
_MOST_TIPS, _MOST_TOPICS = 3, 6


def show_selection(selection: Selection) -> None:
    width = min(shutil.get_terminal_size().columns, 100)
    rating = f", {selection.mean_rating:.1f} stars" if selection.mean_rating else ""
    name = for_terminal(selection.item_name or selection.item_id)
    lines = [f"{_BOLD}{name}{_PLAIN}: {len(selection.picks)} of {selection.review_count:,} reviews{rating}"]
    lines += [for_terminal(f"Note: {note}") for note in selection.notes]
    for rank, pick in enumerate(selection.picks, 1):
        lines += ["", *_card(rank, pick, width)]
    if topics := selection.overview[:_MOST_TOPICS]:
        tallies = ", ".join(f"{topic.aspect} +{topic.praise} -{topic.fault}" for topic in topics)
        lines += ["", *textwrap.wrap(for_terminal(f"Praise and faults in all reviews: {tallies}"), width)]
    colour = sys.stdout.isatty() and "NO_COLOR" not in os.environ
    styles = {ord(mark): f"\x1b[{code}m" if colour else plain for mark, (code, plain) in _STYLES.items()}
    print("\n".join(lines).translate(styles))


def _card(rank: int, pick: Pick, width: int) -> list[str]:
    def wrapped(text: str) -> list[str]:
        indent = {"initial_indent": "   ", "subsequent_indent": "   "}
        return [textwrap.fill(line, width, **indent) for line in text.splitlines() if line.strip()]  # type: ignore[arg-type]

    stars = "" if pick.rating is None else f"{'★' * int(pick.rating + 0.5):☆<5} "
    facts = [pick.author, str(pick.date or ""), "verified" if pick.verified else None, pick.review_id]
    about = for_terminal(" · ".join(filter(None, facts)))
    title = f"{_BOLD}{for_terminal(pick.title)}{_PLAIN}  " if pick.title else ""
    lines = [f"{rank}. {stars}{title}{_DIM}{about}{_PLAIN}".replace("\n", " "), *wrapped(_highlighted(pick))]
    lines += wrapped(f"{_DIM}Why: {for_terminal(pick.reason)}{_PLAIN}")
    for tip in pick.tips[:_MOST_TIPS]:
        lines += wrapped(f"{_DIM}Tip: {for_terminal(tip.text)}{_PLAIN}")
    return lines


def _highlighted(pick: Pick) -> str:
    text, shown, at = for_terminal(pick.text), "", 0
    for start, end, *_, side in pick.highlights:
        shown += f"{text[at:start]}{_MARKS[side]}{text[start:end]}{_END}"
        at = end
    return shown + text[at:]
