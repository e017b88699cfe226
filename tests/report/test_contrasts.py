import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from reviewpick.report.contrasts import aspect_verdicts, discoveries, star_verdicts
from reviewpick.report.counts import Counts
from reviewpick.report.periods import DAYS, period_name, recent_from, timeline


def opinions(reviews, praise, complaints):
    counts = Counts.zeros(1, np.size(praise))
    counts.reviews[:], counts.praise[:], counts.complaints[:] = reviews, praise, complaints
    return counts


def rated(stars):
    counts = Counts.zeros(1, 1)
    counts.sums[0, :3] = len(stars), np.sum(stars), np.sum(np.square(stars))
    counts.levels[:] = np.bincount(stars, minlength=6)[1:]
    return counts


def by_day(days):
    counts = Counts.zeros(DAYS, 1)
    np.add.at(counts.reviews, days, 1)
    return counts


@pytest.mark.parametrize(
    ("own", "verdict"),
    [
        pytest.param((100, 10, 40), -1, id="more complaints"),
        pytest.param((100, 70, 10), 1, id="more praise"),
        pytest.param((200, 60, 1), 1, id="fewer complaints"),
        pytest.param((3, 0, 1), 0, id="too few reviews to tell"),
        pytest.param((200, 0, 0), 0, id="the aspect does not apply"),
        pytest.param((200, 120, 40), 0, id="longer reviews, with more of both"),
        pytest.param((10**6, 300_000, 110_000), 0, id="sure, but too small to matter"),
        pytest.param((0, 0, 0), 0, id="no reviews"),
    ],
)
def test_verdicts_on_an_aspect(own, verdict):
    assert aspect_verdicts(opinions(*own), opinions(10**5, 30_000, 10_000)).item() == verdict


def test_chance_alone_seldom_raises_an_alarm():
    draw = np.random.default_rng(0).binomial

    def group(size):
        return opinions(size, draw(size, 0.3, 16), draw(size, 0.08, 16))

    assert np.mean([aspect_verdicts(group(60), group(2000)).any() for _ in range(300)]) < 0.05


@given(st.lists(st.floats(0, 0.2), min_size=1, max_size=12))
def test_discoveries_agree_with_scipy(chances):
    adjusted = stats.false_discovery_control(chances)
    clear = np.abs(adjusted - 0.05) > 1e-9
    found = discoveries(np.append(chances, np.nan))
    assert (found[:-1] == (adjusted <= 0.05))[clear].all()
    assert not found[-1]


def test_star_verdicts_agree_with_students_test():
    rng, verdicts = np.random.default_rng(0), set()
    for _ in range(100):
        own, other = rng.integers(rng.integers(1, 4), 6, 12), rng.integers(2, 6, 30)
        test = stats.ttest_ind(own, other)
        verdicts.add(verdict := star_verdicts(rated(own), rated(other)).item())
        assert verdict == np.sign(test.statistic) * (test.pvalue <= 0.05)
    assert verdicts == {-1, 0, 1}


def test_recent_is_the_last_year_or_the_latest_third():
    days = np.arange(3000)
    assert recent_from(days, np.ones(3000)) == 3000 - 365
    assert recent_from(days[:300], np.ones(300)) == 200
    assert recent_from(days[::100], np.ones(30)) == 2000


@pytest.mark.parametrize(
    ("span", "unit"), [(10, "day"), (150, "week"), (700, "month"), (2500, "quarter"), (7000, "year")]
)
def test_the_period_suits_the_span(span, unit):
    assert timeline(by_day(np.linspace(12_000, 12_000 + span, 2000).astype(int)), by_day([0])).unit == unit


def test_stray_dates_are_counted_but_not_charted():
    line = timeline(by_day([0, *2 * [*range(18_262, 18_628)], 40_000]), by_day([18_262]))
    assert line.own.reviews.sum() == 734
    charted = line.starts[line.charted]
    assert [period_name(start, line.unit) for start in (charted[0], charted[-1])] == ["Jan 2020", "Dec 2020"]
    assert line.rest[line.charted].reviews.tolist() == [1] + [0] * 11
