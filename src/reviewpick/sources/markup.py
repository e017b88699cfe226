"""Turn text with HTML, BBCode, entities and control characters into plain text."""

import html
import re
from functools import reduce
from html.entities import html5

import polars as pl

from reviewpick.sources.cells import FEW, MISSING, amend, as_text, matching, put

CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2066-\u2069\ufeff]"
COMBINING = r"[\u0300-\u036f\u1160-\u11ff\u3099\u309a]"
_HARD_SPACE = r"[\xa0\u202f]"
_ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});"
_TRANSLATED = r"\(Translated by Google\)"
_MARKUP = rf"&#?[0-9a-zA-Z]+;|<[a-zA-Z/!]|\[[a-zA-Z/*]|{_TRANSLATED}"
_NOTHING = rf"^(?:{MISSING})?$"
# Polars scans for up to ten characters twenty times as fast as for more, so several small patterns beat one large.
_ASCII_CONTROLS = (r"[\x00-\x08]", r"[\x0b-\x14]", r"[\x15-\x1e]", r"[\x1f\x7f]")
_ODD = f"{CONTROL}|{COMBINING}|{_HARD_SPACE}"

# A tag has a name that we know or an attribute, so that "<grin>" and "a<b and c>d" stay as written.
_ATTRIBUTES = r"\s+[\w:-]+=[^<>]*"
_TAG_END = rf"(?:{_ATTRIBUTES}|\s*/?)>"
_HTML_BLOCKS = "br|p|div|li|ul|ol|h[1-6]|hr|tr|table|tbody|thead|blockquote|pre|section|article|dl|dt|dd|figure"
_HTML_INLINE = (
    "a|b|i|u|s|em|strong|span|font|img|sub|sup|small|big|strike|del|ins|mark|code|center|html|head|body|spoiler"
    "|abbr|cite|q|tt|wbr|o:p|video|iframe|svg|label|button|script|style"
)
_BB_BLOCKS = r"h[1-6]|hr|list|olist|ul|ol|li|\*|quote|code|table|tr|p|br"
_BB_INLINE = "strike|spoiler|noparse|url|img|previewyoutube"
_BB_WORDS = "b|i|u|s|color|size|font|center|left|right|sub|sup"  # also prose, as in "game[s]", unless one is closed
_BB_END = r"(?:=[^\[\]\n]*)?\]"


def _replacing(*steps: tuple[str, str]) -> pl.Expr:
    return reduce(lambda text, step: text.str.replace_all(*step), steps, pl.first())


_STRIPPED = pl.first().str.strip_chars()
_PLAIN_CHARACTERS = _replacing(
    (r"\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n"),
    (rf"\x1b\[[0-9;]*[a-zA-Z]|{CONTROL}", ""),
    (_HARD_SPACE, " "),
).str.normalize("NFC")
_TRANSLATION = _replacing((rf"(?s)^\s*{_TRANSLATED}(.*?)(?:\(Original\).*)?$|^.*?{_TRANSLATED}(.*)$", "${1}${2}"))
_WITHOUT_BB_WORDS = _replacing((rf"(?i)\[/?(?:{_BB_WORDS}){_BB_END}", ""))
_WITHOUT_TAGS = _replacing(
    (r"\[\[(?:VIDEOID:[^\[\]]*|ASIN:\w+ ?([^\[\]]*))\]\]", "${1}"),
    (r"(?is)<!--.*?-->|<script[^<>]*>.*?</script>|<style[^<>]*>.*?</style>|\[img\][^\[]*\[/img\]", ""),
    (rf"(?i)(?:</?t[dh]{_TAG_END}|\[/?t[dh]\])+", " "),
    (rf"(?i)[ \t]*(?:(?:</?(?:{_HTML_BLOCKS}){_TAG_END}|\[/?(?:{_BB_BLOCKS}){_BB_END})\s*)+", "\n"),
    (rf"(?i)</?(?:{_HTML_INLINE}){_TAG_END}|<[a-z][a-z0-9]*{_ATTRIBUTES}>|\[/?(?:{_BB_INLINE}){_BB_END}", ""),
)
_LAYERS = 6


def plain_text(texts: pl.Series) -> pl.Series:
    """Text without markup, control characters or outer space, or null for none. A second pass changes nothing."""
    texts = _tidy(as_text(texts))
    rows = matching(texts, _MARKUP)
    for _ in range(_LAYERS):  # taking off one layer may show another, as in &lt;b&gt;
        if not rows:
            break
        before = texts.gather(rows)
        after = _tidy(amend(_without_tags(before), _ENTITY, _decoded))
        texts = put(texts, rows, after)
        rows = pl.Series(rows).filter((after != before) & after.str.contains(_MARKUP)).to_list()
    if rows:  # nested deeper than any person writes it: drop the characters that make it markup
        texts = put(texts, rows, _tidy(texts.gather(rows).str.replace_all(r"[&<\[(]", " ")))
    return put(texts, matching(texts, _NOTHING), None)


def _tidy(texts: pl.Series) -> pl.Series:
    texts = _change(texts, _with_odd_characters(texts), _PLAIN_CHARACTERS)
    return _change(texts, matching(texts, r"^\s", r"\s$"), _STRIPPED)


def _with_odd_characters(texts: pl.Series) -> list[int]:
    if len(texts) <= FEW:
        return matching(texts, _ODD)
    wide = (texts.str.len_bytes() != texts.str.len_chars()).arg_true()
    return sorted({*matching(texts, *_ASCII_CONTROLS), *wide.gather(matching(texts.gather(wide), _ODD))})


def _without_tags(texts: pl.Series) -> pl.Series:
    texts = _change(texts, matching(texts, rf"(?i)\[/(?:{_BB_WORDS})\]"), _WITHOUT_BB_WORDS)
    texts = _change(texts, matching(texts, _TRANSLATED), _TRANSLATION)
    return _change(texts, matching(texts, r"[<\[]"), _WITHOUT_TAGS)


def _change(texts: pl.Series, rows: list[int], change: pl.Expr) -> pl.Series:
    """Finding the rows that need a change is far quicker than making it on all."""
    return put(texts, rows, texts.gather(rows).to_frame().select(change).to_series()) if rows else texts


def _decoded(text: str) -> str:
    return re.sub(_ENTITY, _character, re.sub("&(?:amp;)+", "&", text))


def _character(entity: re.Match[str]) -> str:
    known = entity[0][1] == "#" or entity[0][1:] in html5  # html.unescape alone would turn "&notes;" into "¬es;"
    return html.unescape(entity[0]) if known else entity[0]
