"""The paths and links in the docs lead somewhere."""

import re

import pytest

from tests.paths import DOCS, ROOT

DEVELOPMENT = sorted((DOCS / "development").glob("*.md"))
PATH = re.compile(r"[\w.-]+/[\w./-]*|[\w-]+\.(?:py|toml|md|txt)")
# A recipe's files, which are yet to be written.
PLACEHOLDER = re.compile(r"\b(?:ID|BOOK)\b|^__init__\.py$")


def missing_paths(text):
    """A path starts at the top of the repository or inside the package."""
    words = [word for code in re.findall(r"`([^`]+)`", text) for word in code.split()]
    paths = {word for word in words if PATH.fullmatch(word) and not PLACEHOLDER.search(word)}
    bases = ROOT, ROOT / "pantheon_desktop", ROOT / "packaging"
    return {path for path in paths if not any((base / path).exists() for base in bases)}


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)$", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", DEVELOPMENT, ids=lambda page: page.name)
def test_every_path_that_a_developers_page_names_exists(page):
    assert missing_paths(page.read_text("utf-8")) == set()


def test_a_moved_file_is_caught():
    text = "`store/store.py`, `store/gone.py`, `pytest tests/gone/` and `rules/systems/ID/`"
    assert missing_paths(text) == {"store/gone.py", "tests/gone/"}


@pytest.mark.parametrize("page", [*sorted(ROOT.glob("*.md")), *DEVELOPMENT], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_manual_does_not_link_to_pages_that_do_not_ship():
    assert [page.name for page in DOCS.glob("*.md") if "](development/" in page.read_text("utf-8")] == []
