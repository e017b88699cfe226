"""Ids and authors: one spelling for each id, and nobody behind a placeholder."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.cells import MISSING, amend, as_text, matching, put
from reviewpick.sources.identity import reader_id
from reviewpick.sources.markup import COMBINING, CONTROL, plain_text
from reviewpick.sources.vocabulary import WORDS

IP_ADDRESS = (
    r"^(?:[0-9]{1,3}(?:\.[0-9]{1,3}){3}|[0-9a-fA-F:]{0,39}::[0-9a-fA-F:.]*|(?:[0-9a-fA-F]{1,4}:){7}[0-9a-fA-F]+)$"
)
PLACEHOLDER = rf"^(?i:{WORDS['placeholder_authors']})\.?$"
_HAS_EMAIL = r"[^@\s<>()]@[^@\s<>()]+\.[^@\s<>()]"
_NOBODY = re.compile(rf"{PLACEHOLDER}|{IP_ADDRESS}|^(?i:{WORDS['placeholder_mailboxes']})@")
_EXPONENT = r"[0-9](?:[.,][0-9]+[eE]\+?|[eE]\+)[0-9]{1,2}"
_MISSPELT = rf"""{CONTROL}|{COMBINING}|^\s|\s$|^[='"]|^[0-9]+\.0+$|^{_EXPONENT}$|^(?:{MISSING})?$"""


def ids(column: pl.Series, typed: bool) -> pl.Series:
    """Ids as strings, whatever a spreadsheet or a float did to their spelling.

    In a `typed` source a string was never a number, so there "2.0" stays as it is.
    """
    was_number = not typed or column.dtype.is_numeric()
    return amend(as_text(column), _MISSPELT, lambda value: _id(value, column.name, was_number))


def _id(value: str, column: str, was_number: bool) -> str | None:
    value = unicodedata.normalize("NFC", re.sub(CONTROL, "", value)).strip()
    if was_number:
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
        value = str(int(number)) if was_number and number == int(number) else value
    return None if re.fullmatch(f"(?:{MISSING})?", value) else value


def users(cells: Mapping[str, pl.Series], guest_id: str | None, typed: bool) -> pl.Series:
    """Each review's reader, by id or else by hashed e-mail address. A placeholder or an IP address is nobody."""
    columns = []
    if "user_id" in cells:
        given = ids(cells["user_id"], typed)
        columns.append(given if guest_id is None else given.replace(guest_id, None))
    if "email" in cells:
        mails = ids(cells["email"], typed)
        columns.append(mails.set(~mails.str.contains(_HAS_EMAIL).fill_null(False), None))
    found = columns[0].fill_null(columns[1]) if len(columns) == 2 else columns[0]
    # Shops file anonymous reviews under one address, so there an address is nobody's. An account id still is.
    if "author" in cells and (by_mail := matching(found, "@")):
        found = put(found, sorted(set(by_mail).intersection(matching(plain_text(cells["author"]), PLACEHOLDER))), None)
    return amend(found, f"{PLACEHOLDER}|{IP_ADDRESS}|@", _reader)


def _reader(value: str) -> str | None:
    return None if _NOBODY.search(value) else reader_id(value)


def shown_names(column: pl.Series) -> pl.Series:
    """Authors' names, less the placeholders and anything that is an address."""
    names = plain_text(column)
    return put(names, matching(names, f"{PLACEHOLDER}|{IP_ADDRESS}|{_HAS_EMAIL}"), None)
