import pytest

from reviewpick import RequestError
from reviewpick.web.settings import Settings


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Shop.example/", "https://shop.example"),
        ("http://localhost:3000/product?id=1", "http://localhost:3000"),
        ("http://[::1]:80", "http://[::1]"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_an_origin_is_read_as_a_browser_sends_it(typed, origin):
    assert Settings(origins=typed).origins == [origin]


@pytest.mark.parametrize("typed", ["*", "https://*.example", "null", "shop.example", "file:///a", "http://a:b", ""])
def test_what_is_no_origin_is_refused(typed):
    with pytest.raises(RequestError, match="no origin"):
        Settings(origins=[typed])


@pytest.mark.parametrize("weak", ["", "secret", "sixteen or more but spaced"])
def test_a_weak_key_is_refused(weak):
    with pytest.raises(RequestError, match="16 or more"):
        Settings(weak)


def test_events_need_an_origin():
    with pytest.raises(RequestError, match="--origin"):
        Settings(events=True)
