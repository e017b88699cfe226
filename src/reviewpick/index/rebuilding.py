"""Relearn an index's model from its own reviews, while it goes on answering and taking writes."""

from reviewpick.errors import StoreError
from reviewpick.index import learning
from reviewpick.index.cache import Cache
from reviewpick.index.outline import Settings
from reviewpick.index.publishing import catch_up
from reviewpick.index.view import View
from reviewpick.store import drafts, records, schema
from reviewpick.store.copying import copy_index
from reviewpick.store.database import Database


def rebuild(
    database: Database, settings: Settings, progress: learning.Progress, notify: learning.Notify | None
) -> None:
    """The work is done in a draft. Writers wait only while it catches up with them and is copied in."""
    with drafts.drafting(database.path) as draft:
        with draft.writing() as drafted:
            progress("Reading reviews", 0, None)
            with database.reading() as live:
                if not records.find_items(live, [], 1):
                    raise StoreError(f"{database.name} has no reviews to learn from. Add some first.")
                copy_index(live, drafted, draft.name, schema.SOURCE_TABLES)
                before = records.state(live)
                old_matcher = View(live, Cache(live, before.model_stamp)).learned().matcher

            progress("Learning the model", 0, None)
            learned, sway = learning.learn_from(
                learning.stored_sample(drafted), settings, stand_in_tips=old_matcher.stand_ins, notify=notify
            )
            learned = learned._replace(matcher=learned.matcher.keeping_fit_of(old_matcher))
            learning.derive_records(drafted, learned, progress)
            learning.finish_model(drafted, learned, sway, settings)

        progress("Saving", 0, None)
        with database.writing() as live:
            if records.state(live).model_stamp != before.model_stamp:
                raise StoreError(f"{database.name} was built again meanwhile, and that model was kept.")
            catch_up(draft, live, before.revision, same_numbering=True)
            with draft.reading() as drafted:
                copy_index(drafted, live, database.name, schema.LEARNED_TABLES)
