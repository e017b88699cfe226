"""The examples in the README and the docs run, and their links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import reviewpick
from reviewpick import example

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def saved_example(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    for file in (example.REVIEWS, example.TIPS):
        shutil.copy(file, folder)
    reviewpick.build(example.REVIEWS, example.TIPS, path=folder / "shop.db").close()
    return folder


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLES.search(page.read_text())], ids=lambda page: page.name
)
def test_examples_run(page, saved_example, run, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(saved_example, tmp_path / "work"))
    names = {"__name__": "example"}
    for kind, code in EXAMPLES.findall(page.read_text()):
        if kind == "python":
            exec(compile(code, page.name, "exec"), names)
        for command in re.findall(r"^\$ reviewpick (.*)", code.replace("\\\n", " "), re.MULTILINE):
            result = run(*shlex.split(command, comments=True))
            assert result.code == 0, f"{command}: {result.err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_public_name_is_documented():
    manual = (ROOT / "docs" / "python.md").read_text()
    public = [*reviewpick.__all__, *(name for name in vars(reviewpick.Index) if not name.startswith("_"))]
    assert [name for name in public if not re.search(rf"`(index\.)?{name}\b", manual)] == []
