"""Decide which mentions, over all pages, are one item, and give each item its id.

Sites describe an item fully on its own page and barely elsewhere, reuse names ("Gift card"), and paste one
sample SKU into every product. So two mentions are one item only when two things about them agree.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from reviewpick.sources.crawl.addresses import host, listing
from reviewpick.sources.crawl.findings import Findings, Mention, Review, folded

Spot = tuple[int, int]  # a page, and a position among its mentions

_TELLING_LENGTH = 40  # two people may both write "Great value", but not the same long sentence


class Item(NamedTuple):
    id: str
    name: str | None
    best_rating: float | None


class _Groups:
    """Union-find over mentions and the clues that they share."""

    def __init__(self) -> None:
        self._parent: dict[Hashable, Hashable] = {}

    def find(self, member: Hashable) -> Hashable:
        while (parent := self._parent.setdefault(member, member)) != member:
            self._parent[member] = self._parent[parent]
            member = parent
        return member

    def join(self, one: Hashable, other: Hashable) -> None:
        self._parent[self.find(one)] = self.find(other)


def identify_items(pages: list[Findings]) -> dict[Spot, Item]:
    """The item of every mention that has a review."""
    mentions = {(p, m): mention for p, page in enumerate(pages) for m, mention in enumerate(page.mentions)}
    groups = _Groups()
    for p, page in enumerate(pages):
        for m, clue in (*_place_clues(page), *_review_clues(page)):
            groups.join((p, m), clue)
    _join_references(pages, mentions, groups)
    _join_unnamed(pages, mentions, groups)

    members: dict[Hashable, list[Spot]] = defaultdict(list)
    for spot in mentions:
        members[groups.find(spot)].append(spot)
    reviewed = {groups.find((p, review.item)) for p, page in enumerate(pages) for review in page.reviews}
    members = {group: spots for group, spots in members.items() if group in reviewed}
    choices = {group: _id_choices([(pages[s[0]], mentions[s]) for s in spots]) for group, spots in members.items()}
    claims = Counter(choice for options in choices.values() for choice in set(options))
    items: dict[Spot, Item] = {}
    for group, spots in members.items():
        item = Item(
            next((choice for choice in choices[group] if claims[choice] == 1), choices[group][-1]),
            next((mentions[spot].name for spot in spots if mentions[spot].name), None),
            next((mentions[spot].best_rating for spot in spots if mentions[spot].best_rating), None),
        )
        items |= dict.fromkeys(spots, item)
    return items


def _place_clues(page: Findings) -> Iterator[tuple[int, Hashable]]:
    """Pairs of facts about what and where a mention is. Mentions that share a pair are one item."""
    coded = Counter(
        name for name, _ in {(folded(mention.name), mention.code) for mention in page.mentions if mention.code}
    )
    for position, mention in enumerate(page.mentions):
        name, home = folded(mention.name), listing(mention.address or page.url)
        if mention.code:
            yield position, ("code and name", host(page.url), mention.code, name)
        if mention.code and mention.address:
            yield position, ("code at", mention.code, home)
        if name and (mention.address or coded[name] < 2):  # not namesakes that only their codes tell apart
            yield position, ("name at", name, home)
            if home == listing(page.url):
                yield from ((position, ("name on", name, url)) for url in (page.fetched_from, *page.next_pages))


def _review_clues(page: Findings) -> Iterator[tuple[int, Hashable]]:
    """A name or code, paired with reviews that could not be the same by chance."""
    for position, reviews in _reviews_by_mention(page).items():
        mention = page.mentions[position]
        prints = [_fingerprint(page, [review]) for review in reviews] + [_fingerprint(page, reviews)]
        for label in filter(None, (folded(mention.name), mention.code)):
            yield from ((position, ("reviewed", label, said)) for said in prints if said is not None)


def _reviews_by_mention(page: Findings) -> dict[int, list[Review]]:
    reviews = defaultdict(list)
    for review in page.reviews:
        if review.text:
            reviews[review.item].append(review)
    return reviews


def _fingerprint(page: Findings, reviews: list[Review]) -> int | None:
    """A number for these reviews, or None if another item might happen to have the same."""
    said = frozenset((folded(review.text), folded(review.author)) for review in reviews)
    if sum(len(text) for text, _ in said) < _TELLING_LENGTH and not any(r.author and r.date for r in reviews):
        return None
    return hash((host(page.url), said))


def _join_references(pages: list[Findings], mentions: dict[Spot, Mention], groups: _Groups) -> None:
    """A mention with a single fact refers to the fuller one that has this fact, if the site has just one."""
    owners: dict[Hashable, dict[Hashable, Spot]] = defaultdict(dict)
    references = []
    for spot, mention in mentions.items():
        page = pages[spot[0]]
        site = host(page.url)
        known = {"name": folded(mention.name), "code": mention.code, "at": mention.address and listing(mention.address)}
        facts = [(site, kind, value) for kind, value in known.items() if value]
        if len(facts) == 1:
            references.append((spot, facts[0]))
        else:
            for fact in facts:
                owners[fact][groups.find(spot)] = spot
        if facts and not mention.address:  # others may refer to it by the page that it is on
            owners[site, "at", listing(page.url)][groups.find(spot)] = spot
    for spot, fact in references:
        if len(owners[fact]) == 1:
            groups.join(spot, *owners[fact].values())
        elif not mentions[spot].name:
            groups.join(spot, fact)


def _join_unnamed(pages: list[Findings], mentions: dict[Spot, Mention], groups: _Groups) -> None:
    """Reviews that name no item are about their page's, unless they stand on several items' pages, as in a footer."""
    blanks = dict.fromkeys(spot for spot, mention in mentions.items() if not any(mention[:3]))
    subjects = _subjects(pages, [spot for spot in mentions if spot not in blanks], groups)
    copies: dict[Hashable, list[Spot]] = defaultdict(list)
    for p, m in blanks:
        copies[_fingerprint(pages[p], _reviews_by_mention(pages[p])[m]) or (p, m)].append((p, m))
    for spots in copies.values():
        about = [subjects[pages[p].fetched_from] for p, _ in spots]
        named = {groups.find(subject) for subject in about if subject in mentions}
        for other in [*spots, *(about if len(named) < 2 else [])]:
            groups.join(spots[0], other)


def _subjects(pages: list[Findings], named: list[Spot], groups: _Groups) -> dict[str, Spot | str]:
    """For each page, the one item of the page, of its list, or of the pages before it; failing that, the list."""
    present: dict[str, dict[Hashable, Spot]] = defaultdict(dict)
    for spot in named:
        for place in (pages[spot[0]].fetched_from, listing(pages[spot[0]].url)):
            present[place][groups.find(spot)] = spot
    before = {url: page for page in pages for url in page.next_pages}
    subjects: dict[str, Spot | str] = {}
    for start in pages:
        page, trail = start, set()
        while (url := page.fetched_from) not in subjects:
            found = present[url] or present[listing(page.url)]
            if found or url in trail or url not in before:
                subjects[url] = next(iter(found.values())) if len(found) == 1 else listing(page.url)
            else:
                trail.add(url)
                page = before[url]
        subjects |= dict.fromkeys(trail, subjects[url])
    return subjects


def _id_choices(sightings: list[tuple[Findings, Mention]]) -> list[str]:
    """Ids from best to worst. An item takes the first that no other item could claim."""
    code = next((mention.code for _, mention in sightings if mention.code), None)
    name = next((mention.name for _, mention in sightings if mention.name), code or "unnamed")
    address = next((mention.address for _, mention in sightings if mention.address), sightings[0][0].url)
    return [*filter(None, [code]), address, f"{address}#{name}", f"{address}#{name}-{code}"]
