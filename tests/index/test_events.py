import pytest

import reviewpick
from reviewpick.index.events import Event, Group, compare_groups, record_events


@pytest.fixture
def live(live_path):
    with reviewpick.open(live_path) as index:
        yield index


def visits(arm, visitors, clicked, item="old-mill"):
    seen = [Event(f"{arm}-{number}", item, "impression", arm) for number in range(visitors)]
    return seen + [event._replace(kind="click") for event in seen[:clicked]]


def test_a_visitor_counts_once_and_one_in_both_groups_not_at_all(live):
    assert compare_groups(live) is None
    record_events(live, visits("personal", 4, 1) * 2 + visits("personal", 2, 2, "palm-court"))
    assert compare_groups(live) == (Group(4, 2), Group(0, 0), 0)
    assert compare_groups(live, "old-mill").personal == Group(4, 1)
    assert compare_groups(live, "alpine-hut") is None
    record_events(live, [Event("personal-0", "city-central", "impression", "qtrs")])
    assert compare_groups(live) == (Group(3, 1), Group(0, 0), 1)


def test_only_sound_events_are_stored_and_not_the_id_as_sent(live, live_path):
    sent = [Event("kit@mail.example", item, "click", "qtrs") for item in ("old-mill", "nowhere")]
    assert record_events(live, sent) == live.info()["events"] == 1
    with pytest.raises(reviewpick.RequestError, match="no kind 'view'"):
        record_events(live, [Event("v", "old-mill", "view", "qtrs")])
    live.close()
    assert b"kit@mail" not in live_path.read_bytes()
