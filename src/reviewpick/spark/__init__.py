"""Build an index from a Spark DataFrame, and pick for a DataFrame of pairs."""

from reviewpick.errors import require_extra

require_extra("spark", "pyspark", "pyarrow", "pandas")

from reviewpick.spark.building import build  # noqa: E402
from reviewpick.spark.selecting import select_many  # noqa: E402

__all__ = ["build", "select_many"]
