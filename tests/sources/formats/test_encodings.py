import io

import pytest

from reviewpick.errors import SourceError
from reviewpick.sources.reading import Reading, read

PLAIN = "".join(f"The kettle is quick and quiet after {day} days,4\n" for day in range(200))


def saved(text, encoding, plain=PLAIN):
    return io.BytesIO(f'text,rating\n{plain}"{text}",5\n'.encode(encoding))


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "It cost £5 and works"),
        ("mac-roman", "Très bon produit, livré à temps"),
        ("cp1250", "Bardzo dobry czajnik, szybko się grzeje i działa świetnie"),
        ("cp1251", "Очень хороший чайник"),
        ("gbk", "这个水壶很好用，推荐"),
    ],
)
def test_one_telling_row_is_enough_among_plain_ones(encoding, text):
    reading = Reading(saved(text, encoding))
    assert reading.whole()["text"][-1] == text
    assert any(note.startswith("Read as") for note in reading.report.notes())


def test_a_close_call_shows_both_readings():
    with pytest.raises(SourceError, match=r'may be .*"½".*UTF-8'):
        read(saved("½ the size", "cp1252", plain=""))


def test_a_stray_byte_does_not_turn_utf8_into_gibberish():
    with pytest.raises(SourceError, match="mixes text encodings"):
        read(io.BytesIO("text\nIt’s fine\nA café\n".encode() + b"Cost \xa35\n"))
