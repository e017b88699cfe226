"""Read the JSON-LD blocks of a page."""

import json
import re
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from reviewpick.sources.crawl.nodes import Node, term


def jsonld_nodes(page: LexborHTMLParser) -> tuple[list[Node], int]:
    """Every node, and the number of blocks that are not JSON. Objects with one @id are one node."""
    graph, broken = _Graph(), 0
    # Numbers stay as written, since a 19-digit product code is no quantity.
    decoder = json.JSONDecoder(object_hook=graph.add, parse_int=str, parse_float=str, strict=False)
    for script in page.css('script[type^="application/ld+json" i]'):
        if block := script.text().strip():
            try:
                decoder.raw_decode(block[_start(block) :])
            except (ValueError, RecursionError):
                broken += 1
    return graph.nodes, broken


def _start(block: str) -> int:
    """Where the JSON begins, past the comment or CDATA mark that older templates put around it."""
    opening = re.search(r"(?<!<!)(?<!CDATA)\[|\{", block)
    return opening.start() if opening else 0


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self._by_id: dict[str, Node] = {}

    def add(self, raw: dict[str, Any]) -> Any:
        for keyword in ("@value", "@list", "@set"):
            if keyword in raw:
                return raw[keyword]
        node, name = Node(), raw.get("@id")
        if isinstance(name, str) and name:
            known = self._by_id.setdefault(name, node)
            if not _contradicts(known, raw):
                node = known
        if not node.properties:
            self.nodes.append(node)
        for key, value in raw.items():
            for part in _flat(value):
                node.add(term(key), part)
        return node


def _contradicts(known: Node, raw: dict[str, Any]) -> bool:
    """Templates often stamp one @id on every review or author of a page. Those are not one thing."""
    author = raw.get("author")
    name = author.text("name") if isinstance(author, Node) else author
    if isinstance(name, str) and known.node("author").text("name") not in (None, name.strip()):
        return True
    return any(
        isinstance(value, str) and known.text(key) not in (None, value.strip())
        for key in ("name", "reviewBody", "description", "ratingValue", "datePublished")
        if (value := raw.get(key))
    )


def _flat(value: Any) -> Iterator[str | Node]:
    if isinstance(value, list):
        for part in value:
            yield from _flat(part)
    elif isinstance(value, str | Node):
        yield value
