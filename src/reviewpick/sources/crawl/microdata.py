"""Read the microdata of a page: its itemscope, itemprop and itemref attributes."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from reviewpick.sources.crawl.nodes import Node, term
from reviewpick.sources.crawl.outcomes import Outcome, PageError

MAX_STEPS = 3_000_000  # nested properties and itemref can make a small page cost the square of its size

_BLOCKS = {"br", "p", "div", "li", "tr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}
_NOT_PROSE = {"script", "style", "button", "svg", "noscript"}
_ADDRESS_PROPERTIES = {"url", "image", "associatedMedia", "interactionType"}


def microdata_nodes(page: LexborHTMLParser) -> list[Node]:
    return _Reader(page).read()


class _Reader:
    def __init__(self, page: LexborHTMLParser) -> None:
        self._scopes = page.css("[itemscope]")
        self._nodes = {scope.mem_id: Node() for scope in self._scopes}
        self._by_id = {element.id: element for element in reversed(page.css("[id]"))} if self._scopes else {}
        self._steps = 0

    def read(self) -> list[Node]:
        for scope in self._scopes:
            node = self._nodes[scope.mem_id]
            node.add("@id", scope.attrs.sget("itemid"))
            for name in scope.attrs.sget("itemtype").split():
                node.add("@type", name)
            for element in self._members(scope):
                inner = self._nodes.get(element.mem_id)
                for name in map(term, element.attrs.sget("itemprop").split()):
                    node.add(name, inner or self._value(element, name))
                if inner and "itemprop" not in element.attrs and element.attrs.sget("itemtype").endswith("Review"):
                    node.add("review", inner)  # inside its product, with the itemprop forgotten
        return list(self._nodes.values())

    def _members(self, scope: LexborNode) -> Iterator[LexborNode]:
        """The elements that belong to a scope, in page order."""
        referred = [self._by_id[name] for name in scope.attrs.sget("itemref").split() if name in self._by_id]
        stack, seen = [*scope.iter(), *referred][::-1], {scope.mem_id}
        while stack:
            self._step()
            element = stack.pop()
            if element.is_element_node and element.mem_id not in seen:
                seen.add(element.mem_id)
                yield element
                if element.mem_id not in self._nodes:
                    stack += reversed(list(element.iter()))

    def _value(self, element: LexborNode, name: str) -> str | Node:
        attributes = element.attrs
        if stated := attributes.sget("content") or attributes.sget("datetime") or attributes.sget("value"):
            return stated
        address = attributes.sget("href") or attributes.sget("src")
        if address and name in _ADDRESS_PROPERTIES:
            return address
        if address and name in ("author", "itemReviewed"):
            linked = Node()
            linked.add("name", self._prose(element))
            linked.add("url", address)
            return linked
        return self._prose(element)

    def _prose(self, element: LexborNode) -> str:
        """The text as a browser lays it out, less buttons and any reply nested in it."""
        parts: list[str] = []
        stack: list[LexborNode | str] = [element]
        while stack:
            part = stack.pop()
            if isinstance(part, str):
                parts.append(part)
            elif part.is_text_node:
                parts.append(re.sub(r"\s+", " ", part.text_content or ""))
                self._step(len(parts[-1]) // 20)
            elif part.is_element_node and part.tag not in _NOT_PROSE and part.attrs.get("itemprop") != "comment":
                edge = "\n" if part.tag in _BLOCKS else ""
                stack += [edge, *reversed(list(part.iter(include_text=True))), edge]
            self._step()
        return "\n".join(" ".join(line.split()) for line in "".join(parts).split("\n") if line.strip())

    def _step(self, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise PageError(Outcome.FAILED, "has microdata too tangled to read")
