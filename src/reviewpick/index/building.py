"""Build an index: load the reviews into a draft, learn from them, and put the draft in place."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from reviewpick.index import learning
from reviewpick.index.index import Index
from reviewpick.index.learning import Notify, Progress
from reviewpick.index.loading import check_tips_fit, load
from reviewpick.index.publishing import publish, start_at
from reviewpick.store import drafts, places, schema
from reviewpick.store.database import Database
from reviewpick.store.sqlite import Sqlite


def build(
    reviews: Any,
    tips: Any = None,
    *,
    aspects: str | os.PathLike[str] | Mapping[str, Sequence[str]] = "auto",
    path: places.Place | None = None,
    encoder: str | os.PathLike[str] | None = "default",
    tagger: str | None = None,
    preset: str | None = None,
    labelled_pairs: Any = None,
    progress: Progress | None = None,
    notify: Notify | None = None,
) -> Index:
    """Learn from reviews and index them, in memory or at `path`, which is a file or a postgresql:// address.

    `reviews` and `tips` are anything that `read` takes, or a `Reading`, which takes `read`'s options. An index
    that is already at `path` stays whole, and goes on answering, until the new one replaces it in one step.
    Updates that are made to it meanwhile are kept.
    """
    settings = learning.settings_of(aspects, encoder, tagger, preset)
    progress = progress or learning.no_progress

    def fill(database: Database, forgotten: set[str]) -> None:
        with database.writing() as session:
            schema.create_tables(session)
            load(session, "reviews", reviews, forgotten, progress)
            if tips is not None:
                load(session, "tips", tips, forgotten, progress)
            schema.create_lookups(session)
            check_tips_fit(session)
            progress("Learning the model", 0, None)
            sample = learning.stored_sample(session)
            learned, sway = learning.learn_from(sample, settings, stand_in_tips=tips is None, notify=notify)
            del sample
            if labelled_pairs is not None:
                learned = learned._replace(matcher=learned.matcher.refit(labelled_pairs))
            learning.derive_records(session, learned, progress)
            progress("Saving", 0, None)
            learning.finish_model(session, learned, sway, settings)

    if path is None:
        memory = Sqlite(None)
        fill(memory, set())
        return Index(memory)
    start = start_at(path)
    with drafts.drafting(path) as draft:
        fill(draft, start.forgotten)
        publish(draft, path, start.revision)
    return Index(places.open_index(path))
