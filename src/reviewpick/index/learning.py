"""Learn a model from the reviews in a draft index, and derive every record from it."""

import datetime
import heapq
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeAlias

import numpy as np
import polars as pl

from reviewpick.analysis.learn import SAMPLE_SIZE, learn
from reviewpick.analysis.seeds import PACKS, seeds_of
from reviewpick.arrays import Array
from reviewpick.blas import one_blas_thread
from reviewpick.errors import RequestError
from reviewpick.index.outline import Outline, Settings
from reviewpick.index.packing import Learned, Packed, describe, history_rows, importance_of, pack_items
from reviewpick.readers import personal, profiles
from reviewpick.readers.history import Histories, by_reader, reader_key, row_type
from reviewpick.store import records, texts
from reviewpick.store.database import Session
from reviewpick.tips.matcher import learn_matcher

Progress: TypeAlias = Callable[[str, int, int | None], None]  # the stage, how much is done, and of how much
Notify: TypeAlias = Callable[[str], None]

_REVIEWS_A_BATCH = 8_000
_MOST_THREADS = 4  # beyond this they only wait for the interpreter
_REVIEWS_FOR_SWAY = 5_000
_READERS_FOR_TASTES = 50_000


def settings_of(
    aspects: str | os.PathLike[str] | Mapping[str, Sequence[str]],
    encoder: str | os.PathLike[str] | None,
    tagger: str | None,
    preset: str | None,
) -> Settings:
    """The arguments in a form that can be stored, and that means the same from another folder."""
    if preset not in (None, "paper"):
        raise RequestError(f"There is no preset {preset!r}. The only one is 'paper'.")
    if encoder is not None and not (isinstance(encoder, str | os.PathLike) and encoder):
        raise RequestError(f"encoder is {encoder!r}. Give default, none, a folder or a model's name.")
    encoder = "none" if encoder is None else os.fspath(encoder)
    if encoder not in ("default", "none") and Path(encoder).is_dir():
        encoder = str(Path(encoder).resolve())
    if isinstance(aspects, str) and aspects in ("auto", "discover", *PACKS):
        return Settings(aspects, encoder, tagger, preset)
    return Settings(seeds_of(Path(aspects) if isinstance(aspects, os.PathLike) else aspects), encoder, tagger, preset)


def sample_key(review_id: str) -> int:
    """The sample is the reviews of lowest key, so it does not depend on their order or on who draws it."""
    return reader_key(review_id)


@one_blas_thread()
def learn_from(
    sample: pl.DataFrame, settings: Settings, *, stand_in_tips: bool, notify: Notify | None = None
) -> tuple[Learned, Array]:
    """All that is learned from the sample: what packing needs, and everyone's `rating` profile."""
    model = learn(sample, **settings._asdict(), notify=notify)
    matcher = learn_matcher(
        model, sample, preset=settings.preset, encoder=settings.encoder, stand_ins=stand_in_tips, notify=notify
    )
    analysed = model.analyse(sample["text"])
    importance = importance_of(analysed)
    described = describe(model, analysed, importance)
    items = personal.learn_items(described, sample["item_id"].rank("dense").to_numpy())
    rows = history_rows(analysed, importance, sample["rating"].to_numpy())[:_REVIEWS_FOR_SWAY]
    return Learned(model, matcher, items), profiles.sway(rows, np.append(np.full(len(model.aspects), 0.3), 3.0))


def stored_sample(session: Session) -> pl.DataFrame:
    chosen = heapq.nsmallest(SAMPLE_SIZE, texts.all_ids(session, "reviews"), sample_key)
    rows = {row.review_id: row for row in texts.find(session, "reviews", "review_id", sorted(chosen))}
    return texts.to_frame("reviews", [rows[review_id] for review_id in chosen]).drop("seq")


def derive_records(session: Session, learned: Learned, progress: Progress) -> None:
    """Write the record of every item and reader."""
    sizes, revision = texts.item_sizes(session), records.state(session).revision
    total, done = sum(size for _, size in sizes), 0
    readers, rows = np.empty(total, np.int64), np.empty(total, row_type(len(learned.model.aspects)))
    for packed in _packed(session, learned, sizes):
        records.put_items(session, packed.items, revision)
        records.put_baselines(session, packed.baselines)
        own = slice(done, done + len(packed.rows))
        readers[own], rows[own], done = packed.readers, packed.rows, own.stop
        progress("Analysing reviews", done, total)
    records.put_histories(session, by_reader(readers, rows))


def _packed(session: Session, learned: Learned, sizes: list[tuple[str, int]]) -> Iterator[Packed]:
    """Each batch in turn. The next ones are packed on other threads while the database takes this one."""
    threads, waiting = min(os.cpu_count() or 1, _MOST_THREADS), deque[Future[Packed]]()
    with one_blas_thread(), ThreadPoolExecutor(threads) as pool:
        for item_ids in item_batches(sizes):
            waiting.append(pool.submit(pack_items, learned, *texts.of_items(session, item_ids)))
            if len(waiting) > threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def finish_model(session: Session, learned: Learned, sway: Array, settings: Settings) -> None:
    """Learn how readers differ, from their records, and store the model."""
    model, width = learned.model, len(learned.model.aspects)
    repeat_readers = records.some_histories(session, row_type(width).itemsize, _READERS_FOR_TASTES)
    tastes = personal.learn_readers(Histories.from_blobs(repeat_readers, width))
    keywords = {aspect: list(model.keywords[aspect]) for aspect in model.aspects}
    everyone = personal.typical_of(learned.items.mean)
    today = datetime.date.today().isoformat()
    outline = Outline(keywords, model.summary, today, learned.matcher.stand_ins, settings, everyone, sway, tastes)
    records.put_model(session, learned.to_blobs() | {"outline": outline.to_blob()})


def item_batches(sizes: Iterable[tuple[str, int]]) -> Iterator[list[str]]:
    """Whole items, in batches of a size that is quick and small in memory."""
    batch, reviews = [], 0
    for item_id, size in sizes:
        batch.append(item_id)
        reviews += size
        if reviews >= _REVIEWS_A_BATCH:
            yield batch
            batch, reviews = [], 0
    if batch:
        yield batch


def no_progress(stage: str, done: int, total: int | None) -> None:
    """For callers that show none."""
