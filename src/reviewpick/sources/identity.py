"""The id under which a reader is stored. An e-mail address is only ever kept as a hash."""

import hashlib
import re

EMAIL = r"[^@\s<>()]+@[^@\s<>()]+\.[^@\s<>()]+"


def reader_id(user: str | int) -> str:
    """The stored `user_id` for what a caller passes as `user=`."""
    name = str(user).strip()
    if address := "@" in name and re.search(EMAIL, name):
        return "reader-" + hashlib.sha256(address[0].lower().encode(errors="replace")).hexdigest()[:24]
    return name
