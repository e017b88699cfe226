"""Each language's stemmer and word lists."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

# What a word does in a sentence, as bits. FOREIGN marks a stop word of other languages only.
STOP, NEGATE, CONTRAST, CONCEDE, JOIN, LEAN, SUPPOSE, ARTICLE, FOREIGN = (1 << bit for bit in range(9))
_ROLES = {"stop": STOP, "negate": NEGATE | STOP, "contrast": CONTRAST | STOP, "concede": CONCEDE | STOP}
_ROLES |= {"join": JOIN | STOP, "lean": LEAN, "suppose": SUPPOSE, "article": ARTICLE | STOP}


@dataclass(frozen=True)
class Language:
    code: str  # ISO 639-1; "" for a language that has no lists here
    name: str
    stemmer: str
    roles: dict[str, int]
    tones: dict[str, float]

    @property
    def stop_words(self) -> list[str]:
        return [word for word, role in self.roles.items() if role & STOP]


UNLISTED = Language("", "an unlisted language", "", {}, {})


@cache
def languages() -> dict[str, Language]:
    found = {}
    for code, lists in tomllib.loads((files(__package__) / "languages.toml").read_text("utf-8")).items():
        roles: dict[str, int] = {}
        for kind, role in _ROLES.items():
            for word in lists.get(kind, "").split():
                roles[word] = roles.get(word, 0) | role
        tones = {word: tone for kind, tone in (("good", 1.0), ("bad", -1.0)) for word in lists.get(kind, "").split()}
        found[code] = Language(code, lists["name"], lists.get("stemmer", ""), roles, tones)
    return found
