"""An adventure as the records that it would make. Its texts name one another by slots, such as {town}."""

from collections.abc import Iterable, Sequence
from itertools import cycle, groupby

from msgspec import Struct

from pantheon_desktop.model.records import Fields
from pantheon_desktop.rules.adventures.cards import Way, fill
from pantheon_desktop.rules.adventures.game_part import AdventureRules
from pantheon_desktop.rules.adventures.setting import Parts, roles_of

ADVENTURE = "adventure"
SIDE_GOAL, STEP, WHOLE = range(3)


class Reference(Struct, frozen=True):
    """Stands in a reference field for the record that has this role."""

    role: str


class DraftRecord(Struct, frozen=True):
    kind: str
    name: str
    body: str = ""
    fields: Fields = {}
    parent: str = ""  # a role


class Clue(Struct, frozen=True):
    """Something that the heroes must learn, and the two who can tell them."""

    words: str
    sources: tuple[tuple[str, str], tuple[str, str]]  # each a role, and the scene where it is met
    needed_in: str


def read_aloud(*lines: str) -> str:
    return _box("read-aloud", lines)


def secret(*lines: str) -> str:
    return _box("secret", lines)


def _box(kind: str, lines: Sequence[str]) -> str:
    paragraphs = "\n>\n".join(f"> {line}" for line in lines if line)
    return f"> [!{kind}]\n{paragraphs}" if paragraphs else ""


def _with_directions_secret(paragraphs: Iterable[str]) -> str:
    """Box each run of plain paragraphs as a secret, so that a scene that is shared gives only what is read aloud."""
    runs = groupby(filter(None, paragraphs), lambda paragraph: paragraph.startswith("> [!"))
    return joined(*(joined(*run) if is_boxed else secret(*run) for is_boxed, run in runs))


def ending(title: str, words: str) -> str:
    """Return words to read out at the very end, which are a direction until then."""
    return words and f"**{title}, read out:** *{words}*"


def joined(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))


def sentences(*words: str) -> str:
    return " ".join(filter(None, words))


class Draft:
    """Collects an adventure's records, by role. A role that the campaign already fills makes none."""

    def __init__(self, game: AdventureRules, parts: Parts) -> None:
        self.game, self.roles = game, roles_of(parts)
        self.records: dict[str, DraftRecord] = {}
        self.clues: list[Clue] = []
        self.own = {key: role.id for key, role in self.roles.items() if role.id}

    def name_of(self, role: str) -> str | None:
        found = self.records.get(role) or self.roles.get(role)
        return found.name if found else None

    def plain(self, text: str) -> str:
        """Return a text with names in its slots."""
        return fill(text, self.name_of)

    @property
    def scenes(self) -> dict[str, DraftRecord]:
        return {role: record for role, record in self.records.items() if record.kind == "scene"}

    def add(self, role: str, kind: str, body: str = "", parent: str = "", **fields: object) -> None:
        """Make the record for a part, with the fields that were rolled for it."""
        if role not in self.own:
            part = self.roles[role]
            filled = {key: value for key, value in fields.items() if value}
            self.records[role] = DraftRecord(kind, part.name, body or part.text, part.fields | filled, parent)

    def add_foe(self, role: str, body: str, home: str) -> None:
        part = self.roles[role]
        nature, tactics = part.card["nature"], part.card["tactics"]
        self.add(
            role, "creature", body, nature=nature, tactics=tactics, home=Reference(home), stock=part.count > 1
        )

    def add_encounter(self, role: str, name: str, place: str, body: str, foes: dict[str, int]) -> None:
        rows = [{"who": Reference(who), "count": count} for who, count in foes.items() if count]
        fields = {"place": Reference(place), "foes": rows}
        self.records[role] = DraftRecord("encounter", self.plain(name), body, fields)

    def add_scene(
        self,
        role: str,
        name: str,
        place: str,
        body: Sequence[str],
        cast: dict[str, str],
        ways: Iterable[Way],
        encounter: str = "",
        needs: dict[str, str] | None = None,
    ) -> None:
        """Add the next scene. It ends with the clues that can be had there, so set `clues` first."""
        learned = []
        for clue in self.clues:
            tellers = [f"{{{who}}}" for who, scene in clue.sources if scene == role]
            if tellers and clue.words:
                learned.append(f"{clue.words} (From {' or '.join(tellers)}.)")
        fields = {
            "place": Reference(place) if place else None,
            "encounter": Reference(encounter) if encounter else None,
            "order": len(self.scenes) + 1,
            "cast": [_row(who=Reference(who), wants=wants) for who, wants in cast.items()],
            "ways": [_row(name=w.words, test=self.game.roll_for(w.approach), cost=w.cost) for w in ways],
            "needs": [{"scene": Reference(scene), "why": why} for scene, why in (needs or {}).items()],
        }
        text = joined(
            _with_directions_secret(body), secret("**To be learned here**", *learned) if learned else ""
        )
        self.records[role] = DraftRecord("scene", self.plain(name), text, _row(**fields), ADVENTURE)

    def add_adventure(
        self,
        name: str,
        body: str,
        goals: Iterable[tuple[str, int, str]],
        rumours: Iterable[tuple[str, str]],
        **fields: object,
    ) -> None:
        """Add the adventure itself. A goal is its words, size and prize; a rumour its words and truth."""
        rewards = self.game.rewards
        # By their words, since players would soon learn that the first is always true.
        told = zip(sorted(rumours), cycle(self.roles["town"].card.list_of("gossips") or ["Anyone"]))
        tables = {
            "goals": [
                _row(name=words, reward=rewards[size], prize=prize) for words, size, prize in goals if words
            ],
            "rumours": [
                _row(name=words, source=source, truth=truth) for (words, truth), source in told if words
            ],
            "clues": [_clue_row(clue) for clue in self.clues if clue.words],
        }
        complication = f"**If it goes too smoothly.** {self.roles['complication'].name}"
        fields = _row(progress="Planned", place=Reference("land"), **tables, **fields)
        self.records[ADVENTURE] = DraftRecord(ADVENTURE, name, joined(body, secret(complication)), fields)


def _row(**cells: object) -> Fields:
    return {key: cell for key, cell in cells.items() if cell}


def _clue_row(clue: Clue) -> Fields:
    first, second = (f"{{{who}}}" for who, _ in clue.sources)
    return {"name": clue.words, "source": first, "second_source": second}
