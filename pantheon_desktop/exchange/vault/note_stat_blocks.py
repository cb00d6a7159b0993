"""The stat blocks in a note: Fantasy Statblocks' fences and front matter, and those that are written out."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.fields.guesses import PICTURE_WORDS, title_key
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.report import LEAVE_OUT, ImportGroup
from pantheon_desktop.exchange.pipeline.texts.secrecy import SECRET_SECTION, mark_on_record, public_part
from pantheon_desktop.exchange.stat_blocks.creature import Creature
from pantheon_desktop.exchange.stat_blocks.from_keys import from_keys
from pantheon_desktop.exchange.stat_blocks.from_text import FENCES, FoundBlock, blocks_in, may_hold_a_block
from pantheon_desktop.exchange.stat_blocks.reader import GROUP, add_creature, creature_fields
from pantheon_desktop.exchange.vault import front_matter
from pantheon_desktop.markup.links import Link
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.text import name_key
from pantheon_desktop.model.values import show_value

_OPENING = re.compile(r"((?: {0,3}> ?)*) {0,3}(`{3,}|~{3,}) *([\w-]*) *")
_FENCED = re.compile(r"``` *+(?i:statblock)")
_QUOTE = re.compile(r"(?: {0,3}> ?)*")
_NOTE_KEYS = re.compile(r"css ?class(?:es)?|obsidian.*|date.*|created|modified|updated|parent|up")


def _has_figures(creature: Creature) -> bool:
    return bool(creature.fields.keys() - {"traits"}) or len(creature.fields.get("traits", ())) > 1


def _is_the_notes(key: str, value: object) -> bool:
    """Tell whether a value in front matter is about the note, and no part of its stat block."""
    word = title_key(key)
    return bool(word in PICTURE_WORDS or _NOTE_KEYS.fullmatch(word) or mark_on_record({key: value}, []))


def _stand_in(creature: Creature) -> str:
    """Return words that only this block has, and that are no mark of secrecy."""
    return f"block {id(creature)}."


def _fences(lines: list[str]) -> Iterator[tuple[str, int, int, str]]:
    """Yield each fence's language, its first line, the line after it, and what it holds."""
    at = 0
    while at < len(lines):
        opening, start, at = _OPENING.fullmatch(lines[at]), at, at + 1
        if opening:
            quote, inside = re.compile(rf"(?: {{0,3}}> ?){{{opening[1].count('>')}}}"), []
            while at < len(lines) and (marks := quote.match(lines[at])):  # It ends with its callout, too.
                at += 1
                if (line := lines[at - 1][marks.end() :]).strip().startswith(opening[2]):
                    break
                inside.append(line)
            yield opening[3].lower(), start, at, "\n".join(inside)


class NoteStatBlocks:
    """The stat blocks of one note, and its text without them."""

    def __init__(self, batch: Batch, file: SourceFile, body: str, values: Fields) -> None:
        self._batch, self._file, self._body, self._values = batch, file, body, values
        self.found: list[FoundBlock] = []
        self._keys_read: list[str] = []  # of the front matter
        self._naming: dict[str, tuple[int, int]] = {}  # the fences that only name a creature
        if _FENCED.search(body) or "~~~" in body or may_hold_a_block(body):
            self._read_text()
        if not self.found and str(values.get("statblock")).lower() == "true":
            self._read_front_matter(values)
        self.found.sort(key=lambda block: block.start)

    @cached_property
    def _lines(self) -> list[str]:
        return self._body.split("\n")

    def _read_text(self) -> None:
        prose = list(self._lines)
        for language, start, end, source in _fences(self._lines):
            if language == "statblock":
                self._read_fence(start, end, source)
            if not f"```{language}".startswith(FENCES):
                prose[start:end] = ["```"] * (end - start)
        self.found += blocks_in("\n".join(prose), needs_scores=bool(self._file.origin))

    def _read_front_matter(self, values: Fields) -> None:
        """Read the creature that the note's properties hold. It takes the place of a fence that shows it."""
        own = {key: value for key, value in values.items() if not _is_the_notes(key, value)}
        if _has_figures(creature := from_keys(own)):
            place = self._naming.get(name_key(creature.name or self._file.stem), (0, 0))
            self.found, self._keys_read = [FoundBlock(creature, *place)], [*own]

    def _read_fence(self, start: int, end: int, source: str) -> None:
        try:
            creature = from_keys(values := front_matter.read(source.replace("\u00a0", " ")))
        except UserError as error:
            why = f"A stat block is not valid YAML ({error}), so it is kept as secret text."
            self._batch.report.add_notice(self._file.path, "value", why)
            return
        # One that only names a creature of the plugin's own bestiary has nothing to read.
        if _has_figures(creature):
            self.found.append(FoundBlock(creature, start, end))
        else:
            self._naming[name_key(str(values.get("creature") or values.get("monster")))] = start, end

    def _replaced(self, words: Callable[[Creature], str]) -> str:
        """Return the text with words in place of each block. Those of a block in a callout stay in the callout."""
        lines = list(self._lines)
        for block in reversed(self.found):
            above = _QUOTE.match(lines[block.start - 1] if block.start else "")
            marks = above[0] if above and lines[block.start].lstrip().startswith(">") else ""
            own = words(block.creature).split("\n")
            lines[block.start : block.end] = [marks + line for line in (own if marks else ["", *own, ""])]
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")

    @property
    def is_all(self) -> bool:
        """Whether the note holds nothing else."""
        return not re.search(r"\w", re.sub(r"\\(?:page|column)\w*", "", self._replaced(lambda _: "")))

    def _own_creature(self, is_creature: bool) -> Creature | None:
        """Return the creature that the whole note is about, if it is about one."""
        if len(self.found) != 1 or not self._file.origin:
            return None
        creature, name = self.found[0].creature, self._file.stem
        is_own = is_creature or self._keys_read or name_key(creature.name) in ("", name_key(name))
        return creature if is_own else None

    def take_out(self, group: ImportGroup, tags: list[str]) -> tuple[ImportGroup, Creature | None, str]:
        """Take the blocks out of the note, as its own or as creatures apart. Return its group, creature and text."""
        creature = self._own_creature(group.kind == "creature")
        if creature and group.kind == "note" and not self._batch.chosen_kind(group.title):
            group = self._batch.group("Notes of one creature", "creature")
        if creature and group.kind == "creature":
            for key in self._keys_read:
                del self._values[key]
            return group, creature, self._replaced(lambda own: "\n\n".join(own.about))
        return group, None, self._body if group.kind == LEAVE_OUT else self._split_off(tags)

    def _split_off(self, tags: list[str]) -> str:
        """Make each block a creature of its own, and return the text with links to them."""
        is_all, name = self.is_all, self._file.stem
        for block in self.found:
            if not is_all and name_key(block.creature.name) in ("", name_key(name)):
                block.creature.name = f"{name} (stat block)"
            block.creature.name = block.creature.name or (name if self._file.origin else "")
        mark = mark_on_record(self._values, tags)
        in_sight = public_part(self._replaced(_stand_in), name)
        for block in self.found:
            own_mark = mark or ("" if _stand_in(block.creature) in in_sight else SECRET_SECTION)
            add_creature(self._batch, self._file, block.creature, own_mark)
        if self._batch.chosen_kind(GROUP) == LEAVE_OUT:  # No creatures are made, so the blocks stay as text.
            return self._body
        return self._replaced(lambda creature: Link(creature.name).source())


def add_own_creature(
    batch: Batch, file: SourceFile, incoming: IncomingRecord, creature: Creature, parts: Parts
) -> None:
    """Add the fields of a note's own stat block. Front matter that says otherwise is kept beside them."""
    for key, value in creature_fields(batch, file, incoming.name, creature).items():
        if show_value(parts.get(key)).casefold() not in show_value(value).casefold():
            parts[f"{key}_in_front_matter"] = parts[key]
        parts[key] = value
    if name_key(creature.name) not in ("", name_key(incoming.name)):
        parts["@aliases"] = list(dict.fromkeys((*incoming.aliases, creature.name)))
