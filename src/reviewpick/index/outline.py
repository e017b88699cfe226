"""The small part of a model that every request needs. The rest is loaded only by what analyses text."""

from typing import NamedTuple

from reviewpick.arrays import Array, json_array, json_value, pack, unpack
from reviewpick.readers.effects import Effects


class Settings(NamedTuple):
    """How the model was asked for, so that `rebuild` can ask again."""

    aspects: str | dict[str, list[str]]
    encoder: str
    tagger: str | None
    preset: str | None


class Outline(NamedTuple):
    keywords: dict[str, list[str]]  # by aspect, in the order of every array's columns
    summary: str
    learned_on: str
    stand_in_tips: bool
    settings: Settings
    everyone: Array  # the corpus's mean unit importance
    sway: Array  # everyone's `rating` profile
    tastes: Effects

    def to_blob(self) -> bytes:
        about = {name: getattr(self, name) for name in self._fields[:4]} | {"settings": self.settings._asdict()}
        return pack({"about": json_array(about), "everyone": self.everyone, "sway": self.sway, **self.tastes._asdict()})

    @classmethod
    def from_blob(cls, blob: bytes) -> "Outline":
        arrays = unpack(blob)
        about = json_value(arrays.pop("about"))
        about["settings"] = Settings(**about["settings"])
        return cls(**about, everyone=arrays.pop("everyone"), sway=arrays.pop("sway"), tastes=Effects(**arrays))
