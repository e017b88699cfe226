"""The papers' experiments, on any corpus, with each test review withheld from everything."""

from reviewpick.evaluation.cases import Case, Predictor, Selector
from reviewpick.evaluation.output import Evaluation
from reviewpick.evaluation.running import evaluate

__all__ = ["Case", "Evaluation", "Predictor", "Selector", "evaluate"]
