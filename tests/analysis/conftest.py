import polars as pl
import pytest

from reviewpick.analysis.learn import learn
from reviewpick.analysis.table import sentence_table
from reviewpick.sources.columns import complete


@pytest.fixture(scope="session")
def sample_of():
    def sample_of(texts, **columns):
        ids = [f"r{number}" for number in range(len(texts))]
        return complete(pl.DataFrame({"item_id": "item", "review_id": ids, "text": texts} | columns))

    return sample_of


@pytest.fixture(scope="session")
def hotels(reviews):
    return complete(reviews)


@pytest.fixture(scope="session")
def model(hotels):
    return learn(hotels, aspects="hotel")


@pytest.fixture(scope="session")
def tags():
    """The aspects that a model finds in a text."""
    return lambda model, text: {
        a for own in sentence_table(model.skim([text]).sentences, model.aspects)["aspects"] for a in own
    }
