"""Turn text with HTML, BBCode and entities into plain text."""

import html
import re
from html.entities import html5

import polars as pl

_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?"""
_HTML_BLOCKS = "br|p|div|li|ul|ol|h[1-6]|hr|tr|table|tbody|thead|blockquote|pre|section|article|dl|dt|dd"
_HTML_INLINE = "a|b|i|u|s|em|strong|span|font|img|sub|sup|small|big|strike|del|ins|mark|code|center|html|body|spoiler"
_BB_BLOCKS = r"h[1-6]|hr|list|olist|ul|ol|li|\*|quote|code|table|tr|p|br"
_BB_INLINE = "b|i|u|s|strike|spoiler|noparse|url|color|size|font|center|left|right|sub|sup"
_BB_VALUE = r"(?:=[^\[\]\n]*)?"
_TRANSLATED = r"\(Translated by Google\)"

_ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});"
_CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u{2028}-\u{202e}\u{2066}-\u{2069}\u{feff}]"
_SUSPECT = rf"&#?[0-9a-zA-Z]+;|<[a-zA-Z/!]|\[[a-zA-Z/*]|{_CONTROL}|{_TRANSLATED}"

_HIDDEN = (
    r"(?is)<!--.*?-->|<script\b[^<>]*>.*?</script>|<style\b[^<>]*>.*?</style>"
    r"|\[img\][^\[]*\[/img\]|\[previewyoutube[^\[\]]*\]|\[/previewyoutube\]|\[\[(?:VIDEOID|ASIN):[^\[\]]*\]\]"
)
_BREAK = rf"(?i)[ \t]*(?:(?:</?(?:{_HTML_BLOCKS}){_ATTRIBUTES}>|\[/?(?:{_BB_BLOCKS}){_BB_VALUE}\])\s*)+"
_CELL = rf"(?i)(?:</?t[dh]{_ATTRIBUTES}>|\[/?t[dh]\])+"
_INLINE = rf"(?i)</?(?:{_HTML_INLINE}){_ATTRIBUTES}>|\[/?(?:{_BB_INLINE}){_BB_VALUE}\]"
_STEPS = (
    (r"\r\n?|[\x0b\x0c\x85\u{2028}\u{2029}]", "\n"),
    (_CONTROL, ""),
    (rf"(?s)^\s*{_TRANSLATED}(.*?)(?:\(Original\).*)?$|^.*?{_TRANSLATED}(.*)$", "${1}${2}"),
    (_HIDDEN, ""),
    (_INLINE, ""),
    (_CELL, " "),
    (_BREAK, "\n"),
)
_ROUNDS = 8


def plain_text(texts: pl.Series) -> pl.Series:
    """Text without markup, control characters or outer space. Cleaning it again changes nothing."""
    texts = texts.str.strip_chars()
    rows = texts.str.contains(_SUSPECT).arg_true()
    for _ in range(_ROUNDS):  # taking off one layer may show another, as in &lt;b&gt;
        if rows.is_empty():
            return texts
        before = texts.gather(rows)
        after = _strip_layer(before)
        texts = texts.scatter(rows, after)
        rows = rows.filter((after != before) & after.str.contains(_SUSPECT))
    # Markup nested deeper than any person writes it loses the characters that make it markup.
    return texts.scatter(rows, texts.gather(rows).str.replace_all(rf"[&<\[(]|{_CONTROL}", " ").str.strip_chars())


def _strip_layer(texts: pl.Series) -> pl.Series:
    text = pl.first()
    for pattern, replacement in _STEPS:
        text = text.str.replace_all(pattern, replacement)
    texts = texts.to_frame().select(text).to_series()
    rows = texts.str.contains(_ENTITY).arg_true()
    decoded = [re.sub(_ENTITY, _character, text) for text in texts.gather(rows)]
    return texts.scatter(rows, pl.Series(decoded, dtype=pl.String)).str.strip_chars()


def _character(entity: re.Match[str]) -> str:
    known = entity[0][1] == "#" or entity[0][1:] in html5  # html.unescape alone would turn "&notes;" into "¬es;"
    return html.unescape(entity[0]).replace("\xa0", " ") if known else entity[0]
