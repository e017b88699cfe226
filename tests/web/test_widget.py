import gzip
import json
import re
from html import escape

import pytest

from reviewpick.index.events import Group, compare_groups
from reviewpick.web import sign_reader

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def paste(serve, site):
    """Start a service for the shop's site, paste the two lines into its page, and open that."""

    def paste(page, attributes=(), *, settings=(), around="{}"):
        service = serve(**{"origins": [site.origin]} | dict(settings))
        given = " ".join(
            f'{name}="{escape(value)}"' for name, value in {"item": "harbour-view", **dict(attributes)}.items()
        )
        lines = (
            f'<script src="{service.base_url.join("/widget.js")}" defer></script><review-picks {given}></review-picks>'
        )
        site.html = around.replace("{}", lines)
        page.goto(site.origin)

    return paste


def expect_picks(page, *selections):
    ids = [pick.review_id for selection in selections for pick in selection.picks]
    cards = "[...document.querySelector('review-picks').shadowRoot?.querySelectorAll('[aria-busy=false] .card') ?? []]"
    page.wait_for_function(f"ids => String({cards}.map(card => card.dataset.review)) == ids", arg=",".join(ids))
    return ids


def test_the_script_is_small_and_cached(serve):
    client = serve()
    reply = client.get("/widget.js")
    assert len(gzip.compress(reply.content)) < 15_000 and reply.num_bytes_downloaded < 15_000
    assert client.get("/widget.js", headers={"If-None-Match": reply.headers["etag"]}).status_code == 304


def test_two_lines_show_picks_on_another_origin(page, paste, live, site):
    site.headers = {"Content-Security-Policy": "style-src 'none'; require-trusted-types-for 'script'"}
    paste(page, {"all-reviews": "/all"})
    selection = live.select("harbour-view")
    ids = expect_picks(page, selection)
    first, pick = page.locator(".card").first, selection.picks[0]
    expect(first.get_by_role("img")).to_have_accessible_name(f"{pick.rating:g} out of 5 stars")
    expect(first).to_contain_text(pick.reason)
    expect(first).to_have_css("border-top-style", "solid")
    expect(page.get_by_role("region", name="Reviews worth reading")).to_contain_text("Chosen automatically")
    expect(page.get_by_role("link", name="See all 99 reviews")).to_have_attribute("href", f"{site.origin}/all")
    page.get_by_role("button", name="Show more").click()
    expect_picks(page, selection, live.select("harbour-view", shown=ids))
    expect(page.locator(".card").nth(5)).to_be_focused()
    assert page.evaluate("localStorage.length") == 0 and compare_groups(live) is None


def test_topics_and_own_words_rerank_by_keyboard_and_topics_stay(page, paste, live):
    paste(page)
    expect_picks(page, live.select("harbour-view"))
    topic = live.overview("harbour-view")[1].aspect
    for key in ("Tab", "Tab", "Space"):
        page.keyboard.press(key)
    expect_picks(page, live.select("harbour-view", cares=topic))
    expect(page.get_by_role("button", name=topic, pressed=True)).to_be_focused()
    expect(page.get_by_role("status")).to_have_text("Showing 5 reviews.")

    page.reload()
    expect_picks(page, live.select("harbour-view", cares=topic))
    page.get_by_role("button", pressed=True).click()
    page.get_by_role("searchbox").fill("dog, zeppelin")
    page.keyboard.press("Enter")
    expect_picks(page, live.select("harbour-view", cares="dog, zeppelin"))
    expect(page.locator(".note")).to_have_text("No review mentions zeppelin.")
    page.get_by_role("button", name="More topics").click()
    expect(page.locator(".chip:visible")).to_have_count(len(live.overview("harbour-view")))
    assert page.evaluate("localStorage.length") == 0


def test_html_and_script_stay_text(page, paste, live, hostile):
    paste(page, {"item": hostile.item, "all-reviews": "javascript:window.ran=1"})
    (pick,) = live.select(hostile.item).picks
    expect(page.locator(".text")).to_have_text(hostile.text)
    expect(page.locator(".title, .facts bdi")).to_have_text([hostile.markup] * 2)
    assert page.locator("mark").all_text_contents() == [hostile.text[h.start : h.end] for h in pick.highlights] != []
    page.get_by_text("See all reviews").click()
    expect(page.locator(".heading")).to_have_text("All reviews, newest first")
    expect(page.locator(".text")).to_have_text(hostile.text)
    assert page.locator("review-picks :is(img, script)").count() == 0 and page.evaluate("window.ran") is None


def test_a_long_review_shows_its_highlights_first_and_fits_a_phone(new_page, paste, live):
    text = "We drove up on a Tuesday in May. " * 20 + "The breakfast was delicious. " + "w" * 200
    live.add([{"item_id": "inn", "text": text, "title": "W" * 90}])
    page = new_page(viewport={"width": 320, "height": 640}, has_touch=True, is_mobile=True)
    paste(page, {"item": "inn"})
    expect(page.locator(".text")).to_contain_text("breakfast was delicious")
    assert len(page.locator(".text").inner_text()) < len(text) / 2
    page.get_by_role("button", name="Read more").tap()
    expect(page.locator(".text")).to_have_text(text)
    expect(page.get_by_role("button", name="Show less")).to_have_attribute("aria-expanded", "true")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_an_excerpt_ends_with_its_sentence_though_no_space_follows(page, paste, live):
    live.add([{"item_id": "inn", "text": "The breakfast was delicious.We drove up. " + "It was a Tuesday. " * 30}])
    paste(page, {"item": "inn"})
    expect(page.locator(".text")).to_have_text("The breakfast was delicious. …")


def test_with_no_page_of_all_reviews_it_lists_them_itself(page, paste, live):
    paste(page)
    page.get_by_role("button", name="See all 99 reviews").click()
    expect(page.locator(".card")).to_have_count(10)
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".card")).to_have_count(20)
    dates = page.locator("time").evaluate_all("times => times.map(time => time.dateTime)")
    assert dates == sorted(dates, reverse=True)
    page.get_by_role("button", name="Back to the selection").click()
    expect_picks(page, live.select("harbour-view"))


def test_a_token_gives_its_readers_picks_and_an_expired_one_the_general_picks(page, paste, live, key):
    paste(page, {"user": "light-sleeper", "token": sign_reader("light-sleeper", key)}, settings={"api_key": key})
    expect_picks(page, live.select("harbour-view", "light-sleeper"))
    expect(page.locator(".how")).to_contain_text("your own reviews")
    expired = sign_reader("light-sleeper", key, seconds=-1)
    page.locator("review-picks").evaluate("(box, token) => box.setAttribute('token', token)", expired)
    expect(page.locator(".heading")).to_have_text("Reviews worth reading")
    expect_picks(page, live.select("harbour-view"))


def test_it_follows_its_attributes(page, paste, live):
    paste(page, {"k": "2", "history": "old-mill, palm-court"})
    expect_picks(page, live.select("harbour-view", k=2, history=["old-mill", "palm-court"]))
    page.locator("review-picks").evaluate(
        "box => (box.setAttribute('item', 'old-mill'), box.removeAttribute('history'))"
    )
    expect_picks(page, live.select("old-mill", k=2))


def test_it_can_be_translated_and_themed(page, paste, live):
    topics = {aspect: f"Thema {number}" for number, aspect in enumerate(live.aspects)}
    labels = {
        "headingGeneral": "Lesenswert",
        "reviews": {"other": "{count} Stimmen"},
        "covers": "Zu {topics}.",
        "topics": topics,
    }
    style = "<style>review-picks { --reviewpick-radius: 3px } review-picks::part(heading) { color: red }</style>{}"
    paste(page, {"lang": "de", "labels": json.dumps(labels)}, around=style)
    expect(page.get_by_role("heading", name="Lesenswert")).to_have_css("color", "rgb(255, 0, 0)")
    expect(page.locator(".summary")).to_contain_text(re.compile(r"\d,\d\s*99 Stimmen"))
    expect(page.locator(".reason").first).to_contain_text("Zu Thema")
    expect(page.locator(".chip").first).to_contain_text("Thema")
    expect(page.locator(".card").first).to_have_css("border-top-left-radius", "3px")


@pytest.mark.parametrize(("attributes", "settings"), [({"item": "nowhere"}, {}), ({}, {"origins": []})])
def test_it_fails_quietly(page, paste, attributes, settings):
    listen = "<script>addEventListener('reviewpick-error', () => document.title = 'failed')</script>{}"
    paste(page, attributes, settings=settings, around=listen)
    expect(page).to_have_title("failed")
    assert page.locator("review-picks").bounding_box()["height"] == 0


def test_a_later_failure_keeps_the_picks(page, paste, live):
    paste(page)
    expect_picks(page, live.select("harbour-view"))
    page.context.set_offline(True)
    page.locator(".chip").first.click()
    expect(page.locator(".note")).to_contain_text("could not be updated")
    expect_picks(page, live.select("harbour-view"))


def test_it_works_where_storage_is_refused(page, paste, live):
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused') } })")
    paste(page, {"events": "", "holdout": "1"})
    page.locator(".chip").first.click()
    expect_picks(page, live.select("harbour-view", cares=live.overview("harbour-view")[0].aspect))


def test_events_fill_both_groups(new_page, paste, live):
    held_out, personal, below_the_fold = new_page(), new_page(), '<div style="height: 3000px"></div>{}'
    paste(
        held_out,
        {"events": "", "holdout": "1", "user": "light-sleeper"},
        settings={"events": True},
        around=below_the_fold,
    )
    expect_picks(held_out, live.select("harbour-view", method="qtrs"))
    expect(held_out.locator(".how")).to_contain_text("helpful")
    assert held_out.locator(".chip").count() == 0 and compare_groups(live) is None  # not seen yet

    def reported(page, kind):
        return page.expect_response(lambda reply: kind in (reply.request.post_data or ""))

    with reported(held_out, "impression"):
        held_out.locator(".heading").scroll_into_view_if_needed()
    with reported(personal, "impression"):
        paste(personal, {"events": "", "holdout": "0"}, settings={"events": True})
    with reported(personal, "click"):
        personal.get_by_role("button", name="Show more").click()
    with reported(personal, "impression"):
        personal.reload()
    assert compare_groups(live)[:2] == (Group(visitors=1, clicked=1), Group(visitors=1, clicked=0))
