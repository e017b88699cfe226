"""The id under which a reader is stored. An e-mail address is only ever kept as a hash."""

import hashlib
import re

EMAIL = r"[^@\s<>()]+@[^@\s<>()]+\.[^@\s<>()]+"
HASHED = "reader-" + "_" * 24  # the form of a hashed address, as SQL's LIKE takes it
_WHOLE_EMAIL = re.compile(rf"(?<![^@\s<>()]){EMAIL}")  # tried once a word, so a long one costs no more


def reader_id(user: str | int) -> str:
    """The stored `user_id` for what a caller passes as `user=`."""
    name = str(user).strip()
    if "@" in name and (address := _WHOLE_EMAIL.search(name)):
        return "reader-" + hashlib.sha256(address[0].lower().encode(errors="replace")).hexdigest()[:24]
    return name
