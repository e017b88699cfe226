import socket

import pytest
from fastapi import FastAPI

from reviewpick.web import create_app, sign_reader
from reviewpick.web.app import api, app_for
from reviewpick.web.settings import Settings

PICKS = "/v1/items/harbour-view/reviews"
PUBLIC = [
    ("GET", PICKS),
    ("GET", "/v1/items/harbour-view/overview"),
    ("GET", "/v1/items/harbour-view/interests"),
    ("GET", "/v1/items/harbour-view/all-reviews"),
    ("GET", "/health"),
    ("GET", "/widget.js"),
    ("GET", "/explorer.js"),
]
PERSONAL = [
    ("GET", f"{PICKS}?user=light-sleeper"),
    ("GET", "/v1/items/harbour-view/interests?user=light-sleeper"),
    ("GET", "/v1/readers/light-sleeper/profile"),
]
STAFF = [("GET", path) for path in ("/", "/v1/items", "/v1/readers", "/v1/info", "/metrics")] + [("POST", "/v1/batch")]
WRITES = [
    ("POST", "/v1/reviews"),
    ("DELETE", "/v1/reviews/r001"),
    ("DELETE", "/v1/tips/t1"),
    ("DELETE", "/v1/readers/light-sleeper"),
]
BODIES = {
    "/v1/batch": {"pairs": [{"item_id": "harbour-view", "user_id": "light-sleeper"}]},
    "/v1/reviews": {"reviews": [{"item_id": "harbour-view", "text": "A fine view."}]},
}
SHOP = "https://shop.example"


def statuses(client, routes, bearer=None, **options):
    if bearer:
        options["headers"] = {"Authorization": f"Bearer {bearer}"}
    return {client.request(method, path, json=BODIES.get(path), **options).status_code for method, path in routes}


def test_these_lists_hold_every_route():
    listed = [(method, path.partition("?")[0]) for method, path in PUBLIC + PERSONAL + STAFF + WRITES]
    missing = {
        route.path
        for route in api().routes
        if not any(route.path_regex.match(path) and method in route.methods for method, path in listed)
    }
    assert missing == {"/v1/events", "/docs", "/docs/oauth2-redirect", "/openapi.json", "/static-offline-docs"}


def test_each_route_refuses_a_missing_wrong_or_expired_credential(serve, live, key):
    client, closed, before = serve(api_key=key), PERSONAL + STAFF + WRITES, live.info()
    assert statuses(client, PUBLIC) == {200}
    for bearer in (None, "wrong", key[:-1], key + "x", sign_reader("light-sleeper", key, seconds=-1)):
        assert statuses(client, closed, bearer) == {401}
    assert statuses(client, closed, auth=("staff", "wrong")) == {401}
    assert statuses(client, [("HEAD", path) for _, path in PERSONAL]) <= {401, 405}
    for header in (b"Bearer", b"Bearer \xe9\xff", b"Basic !", b"Basic /w==", key.encode()):
        assert statuses(client, closed, headers={"Authorization": header}) == {401}
    assert live.info() == before
    assert statuses(client, closed, key) == {200}


def test_a_token_opens_its_own_reader_and_nothing_else(serve, key):
    client, token = serve(api_key=key), sign_reader("light-sleeper", key)
    expiry, signature = token.split(".")
    assert statuses(client, PERSONAL, token) == {200}
    assert statuses(client, STAFF + WRITES, token) == {401}
    for other in (
        sign_reader("food-lover", key),
        sign_reader("light-sleeper", key + "2"),
        f"{int(expiry) + 1}.{signature}",
    ):
        assert statuses(client, PERSONAL, other) == {403}
    assert statuses(client, [("GET", f"{PICKS}?user=light-sleeper&user=food-lover")], token) == {403}


def test_the_key_as_a_password_reads_but_never_writes(serve, key):
    client = serve(api_key=key)
    assert client.get("/").headers["www-authenticate"].startswith("Basic")
    assert client.get("/v1/items").headers["www-authenticate"] == "Bearer"  # no dialog for a shopper
    assert statuses(client, PERSONAL + STAFF, auth=("anyone", key)) == {200}
    assert statuses(client, WRITES, auth=("anyone", key)) == {401}


def test_the_key_is_in_no_page(staff, key):
    for path in ("/", "/widget.js", "/explorer.js", "/docs", "/openapi.json", "/v1/info", "/metrics"):
        assert key not in staff.get(path).raise_for_status().text


def test_with_no_key_this_machine_reads_everything_and_writes_nothing(serve, key):
    client = serve()
    assert statuses(client, PUBLIC + PERSONAL + STAFF) == {200}
    assert statuses(client, WRITES) == statuses(client, WRITES, key) == {403}


def test_a_forwarded_request_gets_only_what_is_public(serve):
    client = serve()
    for name in ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via", "CF-Connecting-IP"):
        assert statuses(client, PERSONAL + STAFF, headers={name: "127.0.0.1"}) == {403}
        assert statuses(client, PUBLIC[:1], headers={name: "127.0.0.1"}) == {200}
    with socket.create_connection(("127.0.0.1", client.base_url.port)) as plain_proxy:
        plain_proxy.sendall(f"GET {PERSONAL[0][1]} HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n".encode())
        assert plain_proxy.recv(12).endswith(b"403")


@pytest.mark.parametrize("make", [create_app, lambda index: app_for(index, Settings(loopback=False))])
def test_the_factory_and_a_server_on_the_network_always_ask(host, live, make):
    client = host(make(live))
    assert statuses(client, PUBLIC) == {200}
    assert statuses(client, PERSONAL + STAFF + WRITES) == {403}


def test_a_keyless_server_refuses_other_hosts_and_origins(serve):
    client, everything = serve(origins=[SHOP]), PUBLIC + PERSONAL + STAFF
    for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example:8000"):
        assert statuses(client, everything, headers={"Host": host, "Origin": f"http://{host}"}) == {403}
    for origin in ("https://other.example", "null", "http://localhost:1", f"{SHOP}.other.example"):
        assert statuses(client, everything, headers={"Origin": origin}) == {403}
    as_script = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"}
    assert statuses(client, PERSONAL + STAFF, headers=as_script) == {403}
    assert client.get("/widget.js", headers=as_script).status_code == 200
    for headers in ({"Host": "localhost:8000"}, {"Host": "[::1]:8000"}, {"Origin": SHOP}):
        assert statuses(client, everything, headers=headers) == {200}
    assert statuses(client, PUBLIC, headers={"Host": "shop.example"}) == {200}
    assert statuses(client, PERSONAL + STAFF, headers={"Host": "shop.example"}) == {403}


def test_only_listed_origins_may_read_replies(serve, key):
    client = serve(api_key=key, origins=["HTTPS://Shop.example:443/products/"])
    allowed = client.get(PICKS, headers={"Origin": SHOP}).headers
    assert allowed["access-control-allow-origin"] == SHOP
    assert "access-control-allow-credentials" not in allowed
    assert "access-control-allow-origin" not in client.get(PICKS, headers={"Origin": "https://other.example"}).headers
    assert allowed["vary"] == "Origin"
    asking = {"Access-Control-Request-Method": "GET", "Access-Control-Request-Headers": "authorization"}
    assert client.options(PICKS, headers=asking | {"Origin": SHOP}).headers["access-control-allow-origin"] == SHOP
    assert client.options(PICKS, headers=asking | {"Origin": "https://other.example"}).status_code == 400


def test_personal_replies_are_not_cached(staff):
    for _, path in [*PERSONAL, ("GET", f"{PICKS}?cares=noise")]:
        assert staff.get(path).raise_for_status().headers["cache-control"] == "private, no-store"


def test_public_replies_hold_no_author_id(serve, live, key):
    live.add([{"item_id": "inn", "user_id": "customer-8841", "author": "Kit", "text": "The bed was lovely."}])
    client = serve(api_key=key)
    for what in ("reviews", "reviews?method=ptrs", "reviews?method=qtrs", "all-reviews"):
        text = client.get(f"/v1/items/inn/{what}").text
        assert "Kit" in text and "8841" not in text and "user_id" not in text


def test_the_credential_is_checked_before_the_body(serve, key):
    reply = serve(api_key=key).post("/v1/reviews", content="{", headers={"Content-Type": "application/json"})
    assert reply.status_code == 401


def test_it_works_mounted_in_a_shops_app(host, live_path, key):
    shop = FastAPI()
    shop.mount("/reviews", create_app(live_path, api_key=key))
    client, personal = host(shop), [(method, f"/reviews{path}") for method, path in PERSONAL]
    assert statuses(client, personal) == {401}
    assert statuses(client, personal, sign_reader("light-sleeper", key)) == {200}
    assert client.get("/reviews/openapi.json").json()["servers"] == [{"url": "/reviews"}]
