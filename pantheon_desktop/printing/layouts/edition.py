"""What every layout starts from: one audience's view of the campaign, and of each record in it."""

import re

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.audience.views import View
from pantheon_desktop.markup.blocks import Block, Span, parse_blocks
from pantheon_desktop.model.settings import Settings
from pantheon_desktop.printing.layouts.blocks import CITES, LEADS, MapBlock, Text, plain
from pantheon_desktop.rules.print_matter import PrintMatter
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems import game_for, load_world_generator
from pantheon_desktop.rules.worlds import WorldGenerator

_ENDING = re.compile(r"['’]?[a-z]{1,3}\b")
_KEYED = re.compile(r"\[\[([0-9]+)\\?[|\]]")


class Edition(Struct, frozen=True):
    """The campaign's title, settings and rules, as one audience may know them."""

    title: str
    for_gm: bool
    settings: Settings  # for players, only the public ones
    rules: Rulebook
    ink_wounds: bool = False
    unset_statistics: bool = False  # print them even where they stand as the sheet began

    @property
    def system(self) -> str:
        return self.settings.system_id

    @property
    def divine(self) -> bool:
        return self.settings.divine

    @property
    def audience(self) -> str:
        return "GM’s copy" if self.for_gm else "Player copy"

    def world(self, system: str = "") -> WorldGenerator:
        return load_world_generator(system or self.system, self.rules, self.settings.fields)

    def print_matter(self, system: str = "") -> PrintMatter:
        """Return what a game gives to be printed: the campaign's own, unless another is named."""
        return game_for(system or self.system).print_matter()(self.rules, self.settings.fields)

    def motif(self, system: str = "") -> str:
        """Return the name of a game's ornament in this campaign."""
        matter = self.print_matter(system)
        if matter.world_sets_motif:
            return self.world(system).motif() or matter.motif
        return matter.motif


class PrintedRelation(Struct, frozen=True, order=True):
    """A relation, as it reads from one end."""

    words: str
    other: str
    note: str = ""
    secret: bool = False


class NationOverview(Struct, frozen=True):
    """What other records say of a nation."""

    ruler: str = ""
    about_ruler: str = ""
    enemies: list[str] = []
    places: list[tuple[str, list[str]]] = []  # each province, and what lies in it
    news: list[tuple[str, str]] = []  # each with its date
    map: MapBlock | None = None


class Subject(Struct, frozen=True):
    """One record as a layout takes it: its filtered view, relations and picture."""

    view: View
    anchor: str = ""  # its number in a book, which the links in other bodies hold
    relations: list[PrintedRelation] = []
    picture: bytes | None = None  # a map's, large
    aliases: tuple[str, ...] = ()
    overview: NationOverview = NationOverview()  # only for a nation's full sheet


class References:
    """Turns links and names into references to pages. Only the first in each record gives the page's number."""

    def __init__(self, subjects: list[Subject] | None = None) -> None:
        self._anchors: dict[str, str] = {}
        for subject in subjects or ():
            title = subject.view.title
            self._anchors[title] = "" if title in self._anchors else subject.anchor
        self._known = {subject.anchor for subject in subjects or ()} - {""}
        self._own, self._cited = "", set[str]()

    def begin(self, subject: Subject) -> None:
        """Start a record, in which each page is cited afresh."""
        self._own, self._cited = subject.anchor, set()

    def _leading(self, span: Span, anchor: str) -> Text:
        if anchor not in self._known or anchor == self._own:
            return [replace(span, target="")]
        spans = [replace(span, target=LEADS + anchor)]
        if anchor not in self._cited:
            self._cited.add(anchor)
            spans.append(Span("", target=CITES + anchor))
        return spans

    def named(self, name: str) -> Text:
        """Return a name as text, linked to its page if just one record has it."""
        return self._leading(plain(name)[0], self._anchors.get(name, ""))

    def blocks(self, source: str) -> list[Block]:
        """Parse Markdown, turning its links into references to pages."""

        def linked(spans: Text) -> Text:
            result: Text = []
            for span in spans:
                start = span.target.partition(":")[0]
                found = start.isdigit() and _KEYED.match(source, int(start))
                follows_page = result and result[-1].target.startswith(CITES) and not found
                if follows_page and (ending := _ENDING.match(span.text)):  # as in "[[Wolf]]s"
                    result.insert(-1, replace(span, text=ending[0]))
                    span = replace(span, text=span.text[ending.end() :])
                result += self._leading(span, found[1]) if found else [span]
            return result

        blocks = parse_blocks(source)
        if not self._known or "[[" not in source:
            return blocks
        for block in blocks:
            block.spans, block.cells = linked(block.spans), [*map(linked, block.cells)]
        return blocks
