"""Ids and authors: one spelling for each id, and nobody behind a placeholder."""

import re
import unicodedata
from decimal import Decimal

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.cells import MISSING, amend, as_text, matching, put
from reviewpick.sources.identity import EMAIL, reader_id
from reviewpick.sources.markup import COMBINING, CONTROL, plain_text
from reviewpick.sources.vocabulary import WORDS

IP_ADDRESS = r"^(?:[0-9]{1,3}(?:\.[0-9]{1,3}){3}|[0-9a-fA-F:]*::[0-9a-fA-F:.]*|(?:[0-9a-fA-F]{1,4}:){7}[0-9a-fA-F]+)$"
PLACEHOLDER = rf"^(?i:{WORDS['placeholder_authors']})\.?$"
_SHARED_MAILBOX = rf"^(?i:{WORDS['placeholder_mailboxes']})@"
_EXPONENT = r"[0-9](?:[.,][0-9]+[eE]\+?|[eE]\+)[0-9]{1,2}"
_MISSPELT = rf"""{CONTROL}|{COMBINING}|^\s|\s$|^[='"]|^[0-9]+\.0+$|^{_EXPONENT}$|^(?:{MISSING})?$"""


def ids(column: pl.Series) -> pl.Series:
    """Ids as strings, whatever a spreadsheet or a float did to their spelling."""
    return amend(as_text(column), _MISSPELT, lambda value: _id(value, column.name))


def _id(value: str, column: str) -> str | None:
    value = unicodedata.normalize("NFC", re.sub(CONTROL, "", value)).strip()
    # ="007" keeps its zeros in a spreadsheet, and '-a is how we keep an id from being a formula there.
    value = re.sub(r"""^="(\w+)"$|^'([-=+@].*)$|^([0-9]+)\.0+$""", r"\1\2\3", value)
    if re.fullmatch(_EXPONENT, value):
        number = Decimal(value.replace(",", "."))
        digits = number.adjusted() + 1
        if digits > 15 or (digits > 11 and len(number.as_tuple().digits) <= 6):
            raise SourceError(
                f'The column "{column}" holds the id {value}, which lost digits when it was kept as a number. '
                "Export it again with the ids as text."
            )
        value = str(int(number)) if number == int(number) else value
    return None if re.fullmatch(f"(?:{MISSING})?", value) else value


def readers(column: pl.Series) -> pl.Series:
    """User ids, with e-mail addresses hashed, and null for a placeholder or an IP address."""
    return amend(ids(column), f"{PLACEHOLDER}|{IP_ADDRESS}|@", _reader)


def _reader(value: str) -> str | None:
    return None if re.search(f"{PLACEHOLDER}|{IP_ADDRESS}|{_SHARED_MAILBOX}", value) else reader_id(value)


def users(given: pl.Series | None, mails: pl.Series | None, names: pl.Series | None, guest_id: str | None) -> pl.Series:
    """Each review's reader: by id, or else by e-mail address."""
    columns = []
    if given is not None:
        columns.append(ids(given) if guest_id is None else ids(given).replace(guest_id, None))
    if mails is not None:
        mails = as_text(mails)
        columns.append(mails.set(~mails.str.contains(EMAIL).fill_null(False), None))
    found = columns[0].fill_null(columns[1]) if len(columns) == 2 else columns[0]
    # Shops file anonymous reviews under one address, so there an address is nobody's. An account id still is.
    if names is not None and (by_mail := matching(found, "@")):
        found = put(found, sorted(set(by_mail).intersection(matching(plain_text(names), PLACEHOLDER))), None)
    return readers(found)


def shown_names(column: pl.Series) -> pl.Series:
    """Authors' names, less the placeholders and anything that is an address."""
    names = plain_text(column)
    return put(names, matching(names, f"{PLACEHOLDER}|{IP_ADDRESS}|{EMAIL}"), None)
