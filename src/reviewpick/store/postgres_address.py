"""Take a postgresql:// address apart, so that its password goes to the server and nowhere else."""

import os
import re
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict

from reviewpick.errors import StoreError

_PARTS = re.compile(r"(?P<login>\w+://(?:[^@/]*@)?)(?P<server>[^?]*)\??(?P<query>.*)", re.DOTALL)
_SECRETS = ("password", "sslpassword", "oauth_client_secret")
_DEFAULTS = {  # a server that vanishes without a word is given up within a minute, not the system's hours
    "fallback_application_name": "reviewpick",
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "keepalives_count": "3",
    "tcp_user_timeout": "60000",
}
_CONNECT_SECONDS = "5"
_MALFORMED = (  # it quotes nothing: in an address that cannot be read, any part may be the password
    "The PostgreSQL address cannot be read. Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE?schema=NAME, "
    "with any @ / ? & % or space in the password percent-encoded (%40 for @), or put the password in PGPASSWORD."
)


class Address:
    """libpq's address, with one parameter of our own: `schema`."""

    def __init__(self, text: str) -> None:
        parts = _PARTS.fullmatch(text)
        if not parts or "@" in parts["server"] or re.search(r"\?\w+=", parts["login"]):
            raise StoreError(_MALFORMED)
        pairs = [pair for pair in parts["query"].split("&") if pair]
        schemas = [unquote(pair.removeprefix("schema=")) for pair in pairs if pair.startswith("schema=")]
        query = "&".join(pair for pair in pairs if not pair.startswith("schema="))
        given = _parsed(parts["login"] + parts["server"] + (query and f"?{query}"))
        if given is None or not re.fullmatch(r"[\d,]*", given.get("port", "")):
            raise StoreError(_MALFORMED)

        self.schema = schemas[-1] if schemas else None
        if self.schema is not None and not re.fullmatch(r"[A-Za-z_][\w-]{0,62}", self.schema, re.ASCII):
            raise StoreError("The address's schema is no plain name. Use up to 63 letters, digits and underscores.")
        timeout = {"connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", _CONNECT_SECONDS)}
        self._settings = _DEFAULTS | timeout | given | {"client_encoding": "UTF8"}
        shown = (("user", "{}@"), ("host", "{}"), ("port", ":{}"), ("dbname", "/{}"))
        self.name = "postgresql://" + "".join(form.format(given[key]) for key, form in shown if key in given)
        self.name += f"?schema={self.schema}" if self.schema else ""

    def connect(self) -> psycopg.Connection:
        conninfo = psycopg.conninfo.make_conninfo(**self._settings)
        return psycopg.connect(conninfo, autocommit=True, cursor_factory=psycopg.RawCursor)

    def without_secrets(self, message: str) -> str:
        for secret in filter(None, map(self._settings.get, _SECRETS)):
            message = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "***", message)
        return message


def _parsed(text: str) -> dict[str, str] | None:
    """None in place of libpq's error, which quotes the address and must not even be another error's context."""
    try:
        return {key: str(value) for key, value in conninfo_to_dict(text).items()}
    except (psycopg.Error, UnicodeError):
        return None
