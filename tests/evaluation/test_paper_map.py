import re
from importlib import import_module
from pathlib import Path

import pytest


@pytest.mark.parametrize("paper", ["ptrs", "tips"])
def test_every_function_in_a_papers_map_exists(paper):
    page = (Path(__file__).parents[2] / f"docs/{paper}.md").read_text(encoding="utf-8")
    names = re.findall(r"`((?:readers|selection|analysis|evaluation|tips|index|text)\.[\w.]+)\.(\w+)`", page)
    assert len(names) > 15
    assert [name for module, name in names if not hasattr(import_module(f"reviewpick.{module}"), name)] == []
