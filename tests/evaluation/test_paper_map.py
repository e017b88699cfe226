import re
from importlib import import_module
from pathlib import Path


def test_every_function_in_the_papers_map_exists():
    page = (Path(__file__).parents[2] / "docs/ptrs.md").read_text(encoding="utf-8")
    names = re.findall(r"`((?:readers|selection|analysis|evaluation)\.[\w.]+)\.(\w+)`", page)
    assert len(names) > 15
    assert [name for module, name in names if not hasattr(import_module(f"reviewpick.{module}"), name)] == []
