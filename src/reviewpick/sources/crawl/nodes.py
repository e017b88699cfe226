"""A schema.org object, whether it was written as JSON-LD or as microdata."""

from __future__ import annotations

import re


class Node:
    """Each property has a list of values, and a value is a text or another node. Nodes may form cycles."""

    def __init__(self) -> None:
        self.properties: dict[str, list[str | Node]] = {}

    def add(self, name: str, value: str | Node) -> None:
        if isinstance(value, str):
            value = value.strip().encode(errors="replace").decode()  # JSON can spell half a surrogate pair
        if value:
            self.properties.setdefault(name, []).append(value)

    def values(self, *names: str) -> list[str | Node]:
        return [value for name in names for value in self.properties.get(name, [])]

    def text(self, *names: str) -> str | None:
        """The first text among the properties, in the order named."""
        return next((v for name in names for v in self.properties.get(name, []) if isinstance(v, str)), None)

    def nodes(self, *names: str) -> list[Node]:
        return [value for value in self.values(*names) if isinstance(value, Node)]

    def node(self, name: str, text_as: str = "name") -> Node:
        """The property's first value. A bare text, as in "author": "Kim", stands for a node with that one property."""
        if nodes := self.nodes(name):
            return nodes[0]
        node = Node()
        node.add(text_as, self.text(name) or "")
        return node

    def is_a(self, *types: str) -> bool:
        return any(isinstance(name, str) and term(name) in types for name in self.values("@type"))


def term(name: str) -> str:
    """A type or property without the vocabulary's prefix."""
    return re.sub(r"^(https?://(www\.)?schema\.org/|schema:)", "", name)
