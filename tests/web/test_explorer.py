import pytest
from fastapi import FastAPI

from reviewpick.web import create_app

expect = pytest.importorskip("playwright.sync_api").expect


def expect_column(page, live, method, item, user=None, **options):
    picks = live.select(item, user, method=method, k=3, **options).picks
    cards = f"[...document.querySelectorAll('[aria-label={method}] .card')].map(card => card.dataset.review)"
    page.wait_for_function(f"ids => String({cards}) == ids", arg=",".join(pick.review_id for pick in picks))


def test_find_an_item_and_a_reader_and_compare_methods(page, serve, live):
    page.goto(str(serve().base_url))
    expect_column(page, live, "personal", "harbour-view")
    page.get_by_role("combobox", name="Item").fill("mill")
    page.get_by_role("option", name="Old Mill").click()
    page.get_by_role("combobox", name="Reader").fill("food-l")
    expect(page.get_by_role("option")).to_have_text(["food-lover 3 reviews"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.get_by_role("checkbox", name="perview").check()
    for method in ("personal", "ptrs", "qtrs", "perview"):
        expect_column(page, live, method, "old-mill", "food-lover")
    expect(page.locator("[aria-live]")).to_contain_text("read by food-lover")
    overview = live.select("old-mill", "food-lover").overview
    expect(page.get_by_role("rowheader")).to_have_text([topic.aspect for topic in overview])

    page.get_by_label("Interests").fill("a dog")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="ptrs")).to_contain_text("takes no free text")
    page.reload()
    expect_column(page, live, "personal", "old-mill", "food-lover", cares="a dog")
    page.get_by_role("combobox", name="Item").fill("zeppelin")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("No item")


def test_html_and_script_stay_text_on_a_phone(new_page, serve, hostile):
    # Without the page's security policy, so that it is the script that is tested.
    page = new_page(viewport={"width": 320, "height": 640}, bypass_csp=True)
    page.goto(str(serve().base_url))
    expect(page.locator(".card").first).to_be_visible()
    page.get_by_role("combobox", name="Item").fill("onerror")
    page.get_by_role("option", name=hostile.markup).click()
    expect(page.locator("#about h2")).to_have_text(hostile.markup)
    expect(page.locator(".text")).to_have_text([hostile.text] * 3)
    page.get_by_role("combobox", name="Reader").fill("x-r")
    expect(page.get_by_role("option")).to_contain_text(hostile.markup)
    assert page.locator("body :is(img, script)").count() == 0 and page.evaluate("window.ran") is None
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_mounted_and_with_a_key_the_browser_asks_for_it(new_page, host, live, key):
    shop = FastAPI()
    shop.mount("/reviews", create_app(live, api_key=key))
    address = str(host(shop).base_url.join("/reviews/"))
    assert new_page(http_credentials={"username": "staff", "password": "wrong"}).goto(address).status == 401
    page, asked = new_page(http_credentials={"username": "staff", "password": key}), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{address}#user=light-sleeper")
    expect_column(page, live, "personal", "harbour-view", "light-sleeper")
    assert key not in page.content()
    page.get_by_role("link", name="API docs").click()
    expect(page.get_by_text("/v1/batch")).to_be_visible()
    assert all(url.startswith((address, "data:")) for url in asked)
