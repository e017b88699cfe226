"""Find the reviews among a page's schema.org nodes, and the item that each is about."""

import html
import re

from reviewpick.sources.crawl.addresses import host, is_home, listing, on_site
from reviewpick.sources.crawl.findings import Mention, Review, folded
from reviewpick.sources.crawl.nodes import Node
from reviewpick.sources.identity import EMAIL
from reviewpick.sources.ratings import parse_rating

_REVIEWS = ("Review", "UserReview", "CriticReview", "EmployerReview", "Recommendation")
_PAGES = ("WebPage", "ItemPage", "CollectionPage", "ItemList")
_PRODUCTS = ("Product", "ProductGroup")
_CODES = ("productGroupID", "sku", "productID", "gtin", "gtin13", "gtin14", "gtin12", "gtin8", "isbn", "identifier")
_SIDE_SHOWS = ("isRelatedTo", "isSimilarTo", "hasVariant", "itemListElement", "item", "author", "publisher", "seller")


def reviews_in(nodes: list[Node], url: str) -> tuple[list[Mention], list[Review]]:
    """The items that the page is about or has reviews of, and those reviews."""
    holders = {review: node for node in nodes if not node.is_a(*_PAGES) for review in node.nodes("review", "reviews")}
    mentions = {mention: position for position, mention in enumerate(_subjects(nodes, url))}
    described: dict[Node, Mention] = {}
    reviews = []
    for node in nodes:
        if node.is_a(*_REVIEWS) or (node in holders and not node.values("@type")):
            item = _item_of(node, holders.get(node))
            if item not in described:
                described[item] = _mention(item, url)
            position = mentions.setdefault(described[item], len(mentions))
            reviews.append(_review(node, position, described[item], url))
    return list(mentions), reviews


def _subjects(nodes: list[Node], url: str) -> list[Mention]:
    """What a review that names no item could be about: not the shop itself, nor a related product."""
    aside = {other for node in nodes for other in node.nodes(*_SIDE_SHOWS)}
    candidates = [node for node in nodes if node not in aside and not node.is_a("Organization", "WebSite", *_PAGES)]
    products = [node for node in candidates if node.is_a(*_PRODUCTS)]
    others = [node for node in candidates if node.values("aggregateRating", "offers", "address")]
    return list(dict.fromkeys(_mention(node, url) for node in products or others if node.text("name")))


def _item_of(review: Node, holder: Node | None) -> Node:
    """The node that holds a review describes its item best, unless the review names another."""
    named = review.node("itemReviewed")
    if holder and folded(named.text("name")) in ("", folded(holder.text("name"))):
        return holder
    return named


def _mention(item: Node, url: str) -> Mention:
    best = _number(item.node("aggregateRating").text("bestRating"))
    return Mention(_name(item.text("name")), item.text(*_CODES), _own_address(item, url), best)


def _own_address(node: Node, url: str) -> str | None:
    """An address on this site that stands for the node. A chain's home page stands for none of its branches."""
    for link in (node.text("url"), node.text("@id")):
        address = on_site(link, url) if link and "/" in link else None
        if address and host(address) == host(url) and not is_home(address):
            return address
    return None


def _review(node: Node, position: int, item: Mention, url: str) -> Review:
    author, rating = node.node("author"), node.node("reviewRating", text_as="ratingValue")
    name, title = _name(author.text("name", "alternateName")), node.text("headline", "name")
    profile = _own_address(author, url)
    if profile and (listing(profile) == listing(url) or re.search(EMAIL, profile.replace("%40", "@"))):
        profile = None
    score, scale = parse_rating((rating.text("ratingValue") or node.text("ratingValue") or "")[:100]) or (None, None)
    return Review(
        item=position,
        text=_text(node),
        title=None if folded(title) == folded(item.name) else title,
        author=None if name and re.search(EMAIL, name) else name,
        profile=profile,
        date=node.text("datePublished", "dateCreated"),
        score=score,
        worst=_number(rating.text("worstRating")),
        best=scale.high if scale else _number(rating.text("bestRating")),
        helpful_votes=_votes(node),
        photos=len(set(node.values("image") or node.values("associatedMedia"))) or None,
    )


def _text(review: Node) -> str | None:
    lines = [review.text("reviewBody", "description", "text")]
    for label, name in (("Pros", "positiveNotes"), ("Cons", "negativeNotes")):
        notes = [note for value in review.values(name) for note in _notes(value) if note]
        lines.append(f"{label}: {'; '.join(notes)}" if notes else None)
    return "\n".join(filter(None, lines)) or None


def _notes(value: str | Node) -> list[str | None]:
    entries = [value] if isinstance(value, str) else value.values("itemListElement") or [value]
    return [entry if isinstance(entry, str) else entry.text("name") for entry in entries]


def _name(text: str | None) -> str | None:
    return " ".join(html.unescape(text or "").split())[:300] or None


def _number(text: str | None) -> float | None:
    parsed = parse_rating(text[:100]) if text else None
    return parsed[0] if parsed else None


def _votes(review: Node) -> int | None:
    likes = [
        counter.text("userInteractionCount")
        for counter in review.nodes("interactionStatistic")
        if counter.node("interactionType", text_as="@type").is_a("LikeAction")
    ]
    count = (review.text("upvoteCount") or next(iter(likes), None) or "").replace(",", "")
    return int(count) if re.fullmatch(r"[0-9]{1,9}", count) else None
