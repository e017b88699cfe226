"""Reviews and tips of five hotels, for the demo and the tests.

Everything here is invented: the hotels, the readers, and every review, tip, rating and vote.
A language model wrote the text, so it shows how reviewpick works and is no measure of how well.
"""

from pathlib import Path

REVIEWS = Path(__file__).with_name("reviews.csv")
TIPS = Path(__file__).with_name("tips.csv")
