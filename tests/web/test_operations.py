import pytest
from prometheus_client.parser import text_string_to_metric_families

from reviewpick.web import create_app


def test_metrics_count_requests_and_name_nobody(staff, live):
    for item in ("old-mill", "old-mill", "nowhere"):
        staff.get(f"/v1/items/{item}/reviews?user=food-lover")
    text = staff.get("/metrics").text
    values = {(s.name, *s.labels.values()): s.value for f in text_string_to_metric_families(text) for s in f.samples}
    assert values["reviewpick_request_seconds_count", "picks", "200"] == 2
    assert values["reviewpick_request_seconds_count", "picks", "404"] == 1
    assert values["reviewpick_reviews",] == staff.get("/v1/info").json()["reviews"] == live.info()["reviews"]
    assert not any(word in text for word in ("old-mill", "nowhere", "food-lover"))


def test_a_failing_index_is_a_503_with_its_path_only_in_the_log(staff, live, caplog):
    assert staff.get("/health").json() == {"status": "ok"}
    live.close()
    for reply in (staff.get("/health"), staff.get("/v1/items/old-mill/reviews"), staff.delete("/v1/reviews/r001")):
        assert reply.status_code == 503 and "live.db" not in reply.text
    assert "live.db" in caplog.text


@pytest.mark.parametrize(("route", "method"), [("overview", "overview"), ("reviews", "select")])
def test_an_unforeseen_error_is_json_with_no_detail(host, live, monkeypatch, route, method):
    monkeypatch.setattr(live, method, lambda item: {}["secret"])
    client = host(create_app(live, origins=["https://shop.example"]))
    reply = client.get(f"/v1/items/old-mill/{route}", headers={"Origin": "https://shop.example"})
    assert reply.json()["status"] == reply.status_code == 500 and "secret" not in reply.text
    assert {"cache-control", "access-control-allow-origin"} <= set(reply.headers)
    assert client.get("/health").status_code == 200  # and not sent down the connection that was dropped
