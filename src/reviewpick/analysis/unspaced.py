"""Discovery for Chinese and Japanese, where a term is one character and so cannot name a topic."""

import polars as pl

from reviewpick.analysis.corpus import LEAST_WRITERS
from reviewpick.analysis.discovery import MOST
from reviewpick.analysis.seeds import Seeds
from reviewpick.text.languages import Language

# A topic is a word that is passed judgement on: "早餐很…" (breakfast is very…), "朝食は…" (as for breakfast…).
SUBJECTS = {
    "zh": r"\p{Han}{2}(?:也|都|还|還|真的)?(?:很|太|挺|非常|比较|比較|不错|不錯|一般|有点|有點)",
    "ja": r"(?:\p{Han}{1,4}|[ァ-ヺー]{2,})[はがも]",
}
_WORD = {"zh": r"^\p{Han}{2}", "ja": r"^[^はがも]+"}
_GENERAL_WORDS = """还是 還是 真的 觉得 覺得 感觉 感覺 而且 可以 可能 虽然 雖然 其实 其實 确实 確實 实在 實在
总体 總體 整体 整體 来说 來說 因为 因為 所以 然后 然後 自己 一直 已经 已經 地方 东西 東西 方面
私 僕 今回 次回 自分 方 事 気 物 何 一番 人"""


def subjects(reviews: pl.DataFrame, language: Language) -> Seeds:
    """The words that the most people pass judgement on, each its own seed."""
    word, code = pl.col("word"), language.code
    said = reviews.select(
        writer=pl.coalesce("user_id", "review_id"), word=pl.col("text").str.extract_all(SUBJECTS[code])
    )
    said = said.filter(word.list.len() > 0).explode("word").with_columns(word.str.extract(_WORD[code], 0))
    said = said.filter(~word.is_in(_GENERAL_WORDS.split()), ~word.str.contains_any(language.stop_words))
    writers = said.group_by("word").agg(pl.col("writer").n_unique()).filter(pl.col("writer") >= LEAST_WRITERS)
    return {name: [name] for name in writers.sort("writer", "word", descending=True)["word"].head(MOST)}
