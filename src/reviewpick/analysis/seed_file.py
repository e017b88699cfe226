"""The TOML file of aspects that a user edits."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from reviewpick.errors import RequestError

EXAMPLE = 'noise = ["noisy", "quiet"]'
_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')
_BARE_NAME = re.compile(r"""^[ \t]*([^\s"'#\[=][^"=\n]*)=""", re.MULTILINE)
_BARE_SEEDS = re.compile(r"""=[ \t]*\[?[ \t]*([^\s"'\[\]#][^"\[\]#=\n]*)\]?[ \t]*(?:#.*)?$""", re.MULTILINE)


def read_seed_file(path: Path) -> dict[str, Any]:
    """The file's seeds by aspect, not yet checked."""
    saved = path.expanduser().read_bytes()
    try:
        table = _parsed(saved.decode(json.detect_encoding(saved)).replace("\r\n", "\n"))
    except UnicodeDecodeError:
        raise RequestError(f"{path} is not in UTF-8. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise RequestError(f"{path} is not TOML: {error}. Give each aspect one line, such as {EXAMPLE}") from None
    inner = table.get("aspects")
    if isinstance(inner, list) and len(table) == 1:  # names alone
        return {str(name): [] for name in inner}
    return inner if isinstance(inner, dict) else table


def as_toml(seeds: dict[str, list[str]]) -> str:
    """What `read_seed_file` reads back."""
    lines = ["# A line an aspect: its name, then its seed words or phrases. Edit, then pass this file as --aspects."]
    for name, words in seeds.items():
        key = name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _quoted(name)
        lines.append(f"{key} = [{', '.join(map(_quoted, words))}]")
    return "\n".join(lines) + "\n"


def _parsed(text: str) -> dict[str, Any]:
    """People leave out quotation marks, and editors curl them. Neither changes what is meant."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        text = _BARE_NAME.sub(lambda name: f"{_quoted(name[1].strip())} =", text.translate(_STRAIGHT))
        return tomllib.loads(_BARE_SEEDS.sub(lambda seeds: f"= [{_quoted(seeds[1])}]", text))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
