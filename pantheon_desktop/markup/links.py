"""Wikilinks: `[[Name]]`, `[[Name^shortid]]`, `[[Name#Heading|label]]`."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from msgspec import Struct

from pantheon_desktop.markup.code import outside_code
from pantheon_desktop.model.records import SHORT_ID_LENGTH

WIKILINK = re.compile(r"\[\[([^\[\]\n]+)\]\]")
EMPTY_LINK = "[[]]"
_LONGEST_VALUE = 200
_TARGET = re.compile(rf"(.*?)(?:\^([0-9a-f]{{{SHORT_ID_LENGTH}}}))?(?:(?<!\s)#(.*))?", re.DOTALL)
_PIPE = re.compile(r"\\?\|")
# A comment in a name goes too, since players read a link's words. So does the end of one, as the link may lie in it.
_UNLINKABLE = re.compile(r"%%.*?(?:%%|$)|(?:\[!|<!--).*|-->|[\[\]|^\\\n]|(?<!\s)#")


class Link(Struct, frozen=True):
    """The parts of a wikilink."""

    name: str
    short_id: str = ""
    heading: str = ""
    label: str = ""

    @property
    def words(self) -> str:
        """What a reader sees."""
        return self.label or self.name or self.heading

    def aimed_at(self, other: "Link") -> "Link":
        """Return a link with the other's target, and the same words for a reader."""
        return Link(other.name, other.short_id, self.heading, "" if self.words == other.name else self.words)

    def source(self, pipe: str = "|") -> str:
        parts = (("^", self.short_id), ("#", self.heading), (pipe, self.label))
        return f"[[{self.name}{''.join(mark + part for mark, part in parts if part)}]]"


@lru_cache(maxsize=4096)  # An edit reads each text several times: to change it, to index it and to filter it.
def parse_link(inside: str) -> Link:
    target, *label = _PIPE.split(inside, maxsplit=1)
    match = _TARGET.fullmatch(target.strip())
    assert match
    return Link(match[1].strip(), match[2] or "", match[3] or "", "".join(label).strip())


def link_to(name: str, short_id: str, ambiguous: bool) -> Link:
    """Return a link that finds its record even when the name is shared, empty or full of link syntax."""
    safe = " ".join(_UNLINKABLE.sub(" ", name).split()) or "Unnamed"
    return Link(safe, short_id if ambiguous or safe != name else "")


def _scan(text: str) -> tuple[re.Match[str], ...]:
    return tuple(outside_code(WIKILINK, text))


# The same values fill many records' fields, and an edit reads one body several times in a row.
_scan_value, _scan_body = lru_cache(maxsize=4096)(_scan), lru_cache(maxsize=1)(_scan)


def link_matches(text: str) -> Iterator[re.Match[str]]:
    """Yield the wikilinks that are not in code."""
    scan = _scan_value if len(text) <= _LONGEST_VALUE else _scan_body
    return iter(scan(text) if "[[" in text else ())


def find_links(text: str) -> list[Link]:
    return [parse_link(match[1]) for match in link_matches(text)]


def written_as(link: Link, text: str, match: re.Match[str]) -> str:
    """Return the link's source, to stand in the match's place. In a table its "|" is escaped."""
    line = text[max(match.start() - 2000, 0) : match.start()].rpartition("\n")[2]
    return link.source("\\|" if "\\|" in match[0] or "|" in WIKILINK.sub("", line) else "|")


def rewrite_links(text: str, change: Callable[[Link], Link | str]) -> str:
    """Replace links with others or with plain text, and leave every other character as it was."""
    pieces, done = [], 0
    for match in link_matches(text):
        link = parse_link(match[1])
        changed = change(link)
        if changed != link:
            pieces += [
                text[done : match.start()],
                changed if isinstance(changed, str) else written_as(changed, text, match),
            ]
            done = match.end()
    return "".join(pieces) + text[done:]


def without_empty_links(value: object) -> object:
    """Return a text or a list without the `[[]]` that a template leaves where a link was to go."""
    if isinstance(value, list):
        return [rest for item in value if (rest := without_empty_links(item)) != ""]
    return value.replace(EMPTY_LINK, "") if isinstance(value, str) else value


def plain_words(text: str) -> str:
    """Return the text with each link reduced to the words a reader sees."""
    return WIKILINK.sub(lambda match: parse_link(match[1]).words, text)
