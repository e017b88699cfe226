"""Sizes past which input is refused, and the size of a batch."""

LONGEST_TEXT = 100_000  # characters
LONGEST_ID = 600  # characters: even at four bytes each, one fits an entry of a PostgreSQL index
DEEPEST_JSON = 64
WIDEST_TABLE = 5_000  # columns

# An archive may always unpack to FREE_EXPANSION bytes, and past that to EXPANSION times its own size.
FREE_EXPANSION = 100_000_000
EXPANSION = 200

BATCH_BYTES = 32_000_000
