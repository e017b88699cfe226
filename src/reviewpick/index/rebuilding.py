"""Relearn an index's model from its own reviews, while it goes on answering and taking writes."""

from reviewpick.errors import StoreError
from reviewpick.index import learning, updating
from reviewpick.index.outline import Settings
from reviewpick.index.view import Cache, View
from reviewpick.store import places, records, schema, texts
from reviewpick.store.copying import copy_index
from reviewpick.store.database import Database, Session


def rebuild(
    database: Database, settings: Settings, progress: learning.Progress, notify: learning.Notify | None
) -> None:
    """The work is done in a draft. Writers wait only while it catches up with them and is copied in."""
    with places.drafting(database.path) as draft, draft.writing() as drafted:
        progress("Reading reviews", 0, None)
        with database.reading() as live:
            copy_index(live, drafted, draft.name, schema.SOURCE_TABLES)
            before, revisions = records.state(live), records.item_revisions(live)
            old_matcher = View(live, Cache(live, before.model_stamp)).learned().matcher
        if not revisions:
            raise StoreError(f"{database.name} has no reviews to learn from. Add some first.")

        progress("Learning the model", 0, None)
        learned, sway = learning.learn_from(
            learning.stored_sample(drafted), settings, stand_in_tips=old_matcher.stand_ins, notify=notify
        )
        learned = learned._replace(matcher=learned.matcher.keeping_fit_of(old_matcher))
        learning.derive_records(drafted, learned, progress)
        learning.finish_model(drafted, learned, sway, settings)

        progress("Saving", 0, None)
        stamp = records.state(drafted).model_stamp
        with database.writing() as live:
            now = records.state(live)
            if now.model_stamp != before.model_stamp:
                raise StoreError(f"{database.name} was built again meanwhile, and that model was kept.")
            changed = {item_id for item_id, _ in revisions.items() ^ records.item_revisions(live).items()}
            _catch_up(View(drafted, Cache(drafted, stamp)), live, sorted(changed))
            records.put_state(
                drafted,
                now._replace(model_stamp=stamp, revision=now.revision + 1, changed=now.changed - before.changed),
            )
            copy_index(drafted, live, database.name, schema.LEARNED_TABLES)


def _catch_up(draft: View, live: Session, item_ids: list[str]) -> None:
    changes = {}
    for table in texts.BOTH:
        # Tips are also compared by id, as one may have moved here from an item that has no reviews, and so no revision.
        now = texts.find(live, table, "item_id", item_ids)
        then = {
            *texts.find(draft.session, table, "item_id", item_ids),
            *texts.find(draft.session, table, "review_id", [row.review_id for row in now]),
        }
        changes[table] = updating.Change(new=list(set(now) - then), removed=list(then - set(now)))
    updating.apply(draft, changes)
