"""The index, as callers see it."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from reviewpick.arrays import Array
from reviewpick.index.answering import answer
from reviewpick.index.arguments import count_of
from reviewpick.index.cache import Cache
from reviewpick.index.interests import interests_of
from reviewpick.index.items import Item
from reviewpick.index.presenting import overview
from reviewpick.index.request import Cares, Day, Filters, Id, Request, id_of, ids_of, user_id_of
from reviewpick.index.results import Changes, Selection, Topic
from reviewpick.index.view import View, only_item
from reviewpick.readers.history import reader_key
from reviewpick.sources.identity import reader_id
from reviewpick.store import places, records, texts
from reviewpick.store.database import Database, Session
from reviewpick.store.records import ItemRow

if TYPE_CHECKING:
    import polars as pl

    from reviewpick.index.learning import Notify, Progress
    from reviewpick.tips.profiles import Profile


def open(path: places.Place) -> Index:
    """Open the index in a file, or at a postgresql:// address."""
    return Index(places.open_index(path))


class Index:
    """Made by `build` or `open`. Threads may share one, and processes may share its database."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: Cache | None = None

    def select(
        self,
        item: Id | None = None,
        user: Id | None = None,
        *,
        cares: Cares | None = None,
        history: Iterable[Id] | None = None,
        k: int = 5,
        words: int | None = None,
        method: str = "personal",
        shown: Iterable[Id] | None = None,
        stars: int | Collection[int] | None = None,
        since: Day | None = None,
        until: Day | None = None,
        verified: bool | None = None,
        photos: bool | None = None,
        aspect: str | None = None,
        language: str | None = None,
        delta: float | None = None,
        alpha: float | None = None,
        beta: float | None = None,
    ) -> Selection:
        """Pick `k` of an item's reviews for one reader. `item` may be left out if the index has only one.

        `cares` is aspect names, {aspect: weight} or free text, and `history` the items viewed or bought. `words`
        fits all the picks into that many words. `shown` has the ids of earlier picks, to get the next ones.
        `stars` to `language` are filters. `delta` is an option of ptrs, and `alpha` and `beta` of the tip methods.
        """
        filters = Filters(stars, since, until, verified, photos, aspect, language)
        request = Request(
            user_id_of(user), cares, ids_of(history), k, words, method, ids_of(shown), filters, delta, alpha, beta
        ).checked()
        reader = reader_key(request.user_id)
        with self._database.reading() as session:
            view, item_id, revision, record = self._head(session, item, reader)
            return answer(view, item_id, revision, request, reader, record)

    def select_many(
        self,
        pairs: Any,
        k: int = 5,
        *,
        method: str = "personal",
        delta: float | None = None,
        alpha: float | None = None,
        beta: float | None = None,
    ) -> pl.DataFrame:
        """For a frame or file of item_id and user_id, a frame of item_id, user_id, rank (from 1) and review_id."""
        from reviewpick.index.batch import select_many
        from reviewpick.sources.pairs import read_pairs

        request, table = Request(k=k, method=method, delta=delta, alpha=alpha, beta=beta).checked(), read_pairs(pairs)
        with self._database.reading() as session:
            return select_many(self._view(session), table, request)

    def interests(
        self, item: Id | None = None, user: Id | None = None, *, predictor: str = "personal"
    ) -> dict[str, float]:
        """What a reader is predicted to care about in an item: {aspect: weight}, summing to 1."""
        request = Request(user_id_of(user))
        with self._database.reading() as session:
            view, found, record = self._begin(session, item, reader_key(request.user_id))
            return dict(
                zip(view.aspects, interests_of(view, found, request, record, predictor).weights.tolist(), strict=True)
            )

    def overview(self, item: Id | None = None) -> list[Topic]:
        """For each aspect, how many of the item's reviews mention, praise and fault it."""
        with self._database.reading() as session:
            view, found, _ = self._begin(session, item, reader_key(None))
            return overview(interests_of(view, found, Request(), None, "personal"))

    def items(self, search: str = "", *, limit: int | None = None) -> list[ItemRow]:
        """The items whose id or name holds every word of `search`, the most reviewed first."""
        limit = None if limit is None else count_of("limit", limit)
        with self._database.reading() as session:
            return records.find_items(session, id_of(search)[:500].split()[:20], limit)

    @property
    def aspects(self) -> dict[str, list[str]]:
        """Each aspect with its keywords."""
        with self._database.reading() as session:
            return {aspect: list(words) for aspect, words in self._view(session).outline.keywords.items()}

    def profile(self, user: Id, *, cares: Cares | None = None) -> Profile:
        """A reader's keywords and named things, each with its tone, and their main category."""
        from reviewpick.index.profile import profile_of

        with self._database.reading() as session:
            return profile_of(self._view(session), reader_id(id_of(user)), cares)

    def analyze(self, texts: Sequence[str] | pl.Series) -> pl.DataFrame:
        """A row for each sentence of `texts`: text_index, start, end, words, aspects and polarity."""
        from reviewpick.analysis.table import sentence_table

        with self._database.reading() as session:
            model = self._view(session).learned().model
        return sentence_table(model.skim([texts] if isinstance(texts, str) else texts).sentences, model.aspects)

    def match(self, sentences: Sequence[str] | pl.Series, tips: Sequence[str] | pl.Series) -> Array:
        """Sentences x tips: the probability that each sentence bears out each tip."""
        with self._database.reading() as session:
            matcher = self._view(session).learned().matcher
        return matcher.match(sentences, tips)

    def add(self, reviews: Any = None, tips: Any = None) -> Changes:
        """Add reviews and tips, from anything that `read` takes. One whose id is already here is replaced."""
        from reviewpick.index import planning, updating

        incoming = {table: list(frames) for table, frames in self._batches(reviews, tips).items()}
        with self._database.writing() as session:
            changes = {table: planning.plan_add(session, table, frames) for table, frames in incoming.items()}
            return updating.apply(self._view(session), changes)

    def remove(self, review_ids: Id | Iterable[Id] = (), *, tips: Id | Iterable[Id] = ()) -> Changes:
        """Remove reviews, and tips, by id. An id that is not here is no error."""
        from reviewpick.index import planning, updating

        with self._database.writing() as session:
            changes = {
                table: planning.plan_remove(session, table, "review_id", ids_of(ids))
                for table, ids in zip(texts.BOTH, (review_ids, tips), strict=True)
            }
            return updating.apply(self._view(session), changes)

    def forget(self, user: Id | Iterable[Id]) -> Changes:
        """Erase all that one or more readers wrote, down to the database's bytes, and refuse it in later exports."""
        from reviewpick.index import updating
        from reviewpick.store.drafts import clear_abandoned

        with self._database.writing() as session:
            changes = updating.forget(self._view(session), [reader_id(name) for name in ids_of(user)])
        self._cache = None
        clear_abandoned(self._database.path)
        self._database.scrub()  # even if nothing was found: an earlier call may have been killed just here
        return changes

    def sync(self, reviews: Any, tips: Any = None, *, dry_run: bool = False, force: bool = False) -> Changes:
        """Make the index match a full export. Losing over a tenth of it needs `force`. With no `tips`, they stay."""
        from reviewpick.index import planning, updating

        incoming = self._batches(reviews, tips)
        with self._database.reading() if dry_run else self._database.writing() as session:
            changes = {table: planning.plan_sync(session, table, frames) for table, frames in incoming.items()}
            if dry_run:
                return planning.summary(changes)
            if not force:
                planning.check_losses(changes)
            return updating.apply(self._view(session), changes)

    def rebuild(
        self,
        *,
        aspects: str | os.PathLike[str] | Mapping[str, Sequence[str]] | None = None,
        encoder: str | os.PathLike[str] | None = None,
        progress: Progress | None = None,
        notify: Notify | None = None,
    ) -> None:
        """Relearn the model from the stored reviews, with the build's settings unless others are given."""
        from reviewpick.index.learning import no_progress, settings_of
        from reviewpick.index.rebuilding import rebuild

        with self._database.reading() as session:
            old = self._view(session).outline.settings
        settings = settings_of(aspects or old.aspects, encoder or old.encoder, old.tagger, old.preset)
        rebuild(self._database, settings, progress or no_progress, notify)

    def copy(self, path: places.Place) -> None:
        """Copy the index, as it is at this moment, to a new file or an empty PostgreSQL database."""
        from reviewpick.index.publishing import copy

        copy(self._database, path)

    def info(self) -> dict[str, Any]:
        """Counts, versions, and how many reviews have changed since the model was learned."""
        with self._database.reading() as session:
            state, outline = records.state(session), self._view(session).outline
            return records.counts(session) | {
                "format": state.format,
                "revision": state.revision,
                "model": outline.summary,
                "aspects": list(outline.keywords),
                "stand_in_tips": outline.stand_in_tips,
                "learned_on": outline.learned_on,
                "changed_since_learned": state.changed,
            }

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _batches(self, reviews: Any, tips: Any) -> dict[texts.Table, Iterable[pl.DataFrame]]:
        from reviewpick.index.loading import batches_of

        with self._database.reading() as session:
            scales = records.rating_scale(session), None
        sources = zip(texts.BOTH, (reviews, tips), scales, strict=True)
        return {table: batches_of(source, scale) for table, source, scale in sources if source is not None}

    def _begin(self, session: Session, item: Id | None, reader: int) -> tuple[View, Item, bytes | None]:
        view, item_id, revision, record = self._head(session, item, reader)
        return view, view.item(item_id, revision), record

    def _head(self, session: Session, item: Id | None, reader: int) -> tuple[View, str, int | None, bytes | None]:
        item_id = only_item(session) if item is None else id_of(item)
        stamp, revision, record = records.request_head(session, item_id, reader)
        return self._view(session, stamp), item_id, revision, record

    def _view(self, session: Session, stamp: int | None = None) -> View:
        cache, stamp = self._cache, records.state(session).model_stamp if stamp is None else stamp
        if cache is None or cache.stamp != stamp:
            cache = self._cache = Cache(session, stamp)
        return View(session, cache)
