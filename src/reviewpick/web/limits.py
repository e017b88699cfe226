"""How much one request may ask for."""

K = 50
WORDS = 10_000
HISTORY = 50
SHOWN = 200
ID_CHARACTERS = 1_000
PAGE = 100  # rows of a listing
BATCH = 1_000  # pairs in a batch, and reviews or tips in a write
BODY_BYTES = 4 << 20

EVENTS = 20
EVENTS_BODY_BYTES = 32 << 10
EVENTS_A_MINUTE_FROM_ONE = 120
EVENTS_A_MINUTE_FROM_ALL = 30_000
EVENTS_WAITING = 200  # requests queued behind a long write
