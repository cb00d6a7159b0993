"""Drafting a game session's recap from its log: the story scene by scene, and then the accounts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from pantheon_desktop.audience.player_filter import PlayerFilter, is_public
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play.name_linker import NameLinker
from pantheon_desktop.campaign.public_log import still_known
from pantheon_desktop.campaign.reveal_wording import LEARNED
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.records import Record, rows_field
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.standings import promises_in
from pantheon_desktop.model.text import counted, listed, signed
from pantheon_desktop.model.values import secret_fields, show_value

BEGUN = "begun"  # in the data of a scene's log row: what follows happened in that scene
SHOWN = "shown"  # the topic of what was put on the player screen
_LATER = "Later"  # heads a scene that players know by no name
_LEFT_TO_THE_LOG = ("roll", "fight", "rest")
_PROMISE_DEEDS = {
    "Promise": "made a promise to",
    "Promise enlarged": "promised more to",
    "Promise kept": "kept a promise to",
    "Promise kept late": "at last kept a promise to",
    "Promise kept, making amends": "kept a promise, and made amends, to",
    "Promise broken": "broke a promise to",
}

Section = tuple[str, list[str]]  # a heading and its lines


def _is_plain_ledger(entry: LogEntry) -> bool:
    return entry.topic == "ledger" and not entry.data.get("corrected")


def _promise(entry: LogEntry) -> tuple[str, str] | None:
    """Return what was done about a promise, and its pledge, if the row tells of one."""
    event, _, pledge = str(entry.data.get("event", "")).partition(" (")
    if entry.topic != "standing" or event not in _PROMISE_DEEDS or entry.data.get("corrected"):
        return None
    return _PROMISE_DEEDS[event], pledge.removesuffix(")")


class _GmRecap:
    """The recap for the GM, which holds everything."""

    links_only_shared = False

    def __init__(self, campaign: Campaign, session: Record, unsaved: Sequence[LogEntry]) -> None:
        self.campaign, self.session = campaign, session
        self.entries = [*reversed(campaign.read.log.during(session.id)), *unsaved]

    def knows(self, record: Record | None) -> bool:
        return record is not None and not record.trashed

    def name(self, record: Record) -> str:
        return record.title

    def words(self, entry: LogEntry) -> str:
        if promise := _promise(entry):
            hero, god = (self.campaign.name_of(str(who)) for who in (entry.record, entry.other))
            return f"{hero} {promise[0]} {god}: {promise[1]}"
        return "" if entry.topic in (*_LEFT_TO_THE_LOG, "standing") else entry.text

    def heading(self, scene: Record) -> str:
        return scene.title

    def setting(self, scene: Record) -> list[str]:
        """Return a line that says where the scene was and who was in it, if its sheet does."""
        name = partial(show_value, name_of=self.campaign.name_of)
        place = f"at {name(scene.fields['place'])}" if scene.fields.get("place") else ""
        cast = [
            name(row["who"])
            for row in rows_field(scene.fields, "cast")
            if row.get("who") and not self._is_item(row["who"])
        ]
        words = ", ".join(filter(None, (place, f"with {listed(cast)}" if cast else "")))
        return [f"{words[0].upper()}{words[1:]}."] if words else []

    def _is_item(self, who: object) -> bool:
        found = self.campaign.read.summary(str(who))
        return found is not None and found.kind == "item"

    def ledger(self) -> list[LogEntry]:
        return [entry for entry in self.entries if _is_plain_ledger(entry)]

    def closing(self) -> list[Section]:
        return [("The gods", [entry.text for entry in self.entries if entry.topic == "standing"])]

    def _story(self) -> Iterator[Section]:
        """Yield what happened in each scene, in order. A reveal that was made twice is told once."""
        heading, lines, told, current = "What happened", list[str](), set[str](), ""
        for entry in self.entries:
            if entry.topic == "scene":
                scene = self.campaign.read.get(entry.record or "")
                if not scene or not scene.fields.get("played"):
                    continue  # The GM has taken the tick back.
                if entry.data.get(BEGUN):
                    if scene.id != current:
                        yield heading, lines
                        heading, lines, current = self.heading(scene), self.setting(scene), scene.id
                    continue
            words = "" if _is_plain_ledger(entry) else self.words(entry)
            if entry.topic == SHOWN and words.replace("They were shown", "They learned of", 1) in lines:
                continue  # Share and show is one event.
            if entry.record == current and words in (
                f"They learned of {heading}",
                f"They were shown {heading}",
            ):
                continue  # The scene's heading says as much.
            if words and not (words in told and entry.topic in ("secret", "reveal", "scene", SHOWN)):
                told.add(words)
                lines.append(words)
        yield heading, lines

    def _accounts(self) -> list[Section]:
        """Return what each hero gained and spent in all, in place of every award and purchase."""
        totals: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        for entry in self.ledger():
            key = entry.data["field"]
            totals[str(entry.record)][key, entry.data.get("title") or Field(key).title] += entry.data[
                "change"
            ]
        gained, spent = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        for hero, own in totals.items():
            record = self.campaign.read.get(hero)
            name, gains, costs = self.name(record) if record else "Someone", [], []
            for (key, title), change in own.items():
                gain = -change if key in self.campaign.system.costs else change
                if gain > 0:
                    gains.append(f"{title} {signed(change)}")
                elif gain < 0:
                    costs.append(f"{title} {-gain}")
            gained[", ".join(gains)].append(name)
            spent[", ".join(costs)].append(name)
        return [
            (
                heading,
                [f"{listed(who)}: {what}{' each' if who[1:] else ''}" for what, who in by.items() if what],
            )
            for heading, by in (("Rewards", gained), ("Spent", spent))
        ]

    def markdown(self) -> str:
        read = self.campaign.read
        story = list(self._story())
        sections = [*story, *self._accounts(), *self.closing()]
        present = (read.get(str(row.get("who"))) for row in rows_field(self.session.fields, "present"))
        company = [self.name(hero) for hero in present if hero and self.knows(hero)]
        whole = "\n".join([*company, *(line for heading, lines in sections for line in (heading, *lines))])
        linker = NameLinker(read, whole, self.links_only_shared)
        parts = [linker.linked(f"With {listed(company)}.", set())] if company else []
        for at, (heading, lines) in enumerate(sections):
            done = set[str]()
            if 0 < at < len(story):
                parts.append(f"## {linker.linked(heading, done)}")
            elif lines:
                parts.append(f"## {heading}")
            # A revealed passage keeps its very words, by which it is recognised when the recap is shared.
            bullets = (
                line.removeprefix(LEARNED) if line.startswith(LEARNED) else linker.linked(line, done)
                for line in lines
            )
            parts.append("\n".join(f"- {bullet}" for bullet in bullets))
        return "\n\n".join(filter(None, parts))


class _PlayersRecap(_GmRecap):
    """The recap for the players, made only of what they are known to know."""

    links_only_shared = True

    def knows(self, record: Record | None) -> bool:
        return is_public(record)

    def name(self, record: Record) -> str:
        return public_text(record.title)

    def words(self, entry: LogEntry) -> str:
        if not entry.shared and (promise := _promise(entry)):
            return self._own_promise(entry, *promise)
        if entry.topic == SHOWN and not is_public(self.campaign.read.get(entry.record or "")):
            return ""
        return still_known(self.campaign, entry)

    def _own_promise(self, entry: LogEntry, deed: str, pledge: str) -> str:
        """Tell of a promise as far as the players' copy of the hero's sheet does."""
        read, pledge = self.campaign.read, public_text(pledge)
        hero, god = read.get(str(entry.record)), read.get(str(entry.other))
        if not (hero and is_public(hero) and pledge):
            return ""
        if not any(pledge in own.pledge for own in promises_in(PlayerFilter(read).record(hero).fields)):
            return ""
        return f"{self.name(hero)} {deed} {self.name(god) if god and is_public(god) else 'a god'}: {pledge}"

    def heading(self, scene: Record) -> str:
        """Name a scene that is not shared after its place, if that is shared, unless the GM allows its name."""
        if is_public(scene) or (self.session.fields.get("names_scenes") and not scene.trashed):
            return self.name(scene)
        place = self.campaign.read.get(str(scene.fields.get("place")))
        is_known = is_public(place) and "place" not in secret_fields(scene.fields)
        return self.name(place) if place and is_known else _LATER

    def setting(self, scene: Record) -> list[str]:
        return []  # Someone in the cast may have been there in disguise.

    def _story(self) -> Iterator[Section]:
        """Join scenes that follow one another under the same name, or under none."""
        first, *others = super()._story()
        story = [first]
        for heading, lines in others:
            if heading == story[-1][0] or (heading == _LATER and story[-1] is first):
                story[-1][1].extend(lines)
            elif heading != _LATER:
                story.append((heading, lines))
            elif lines:
                story.append((heading if any(told for _, told in story) else first[0], lines))
        yield from story

    def ledger(self) -> list[LogEntry]:
        # A hero who has since been hidden may also have been renamed.
        return [e for e in super().ledger() if e.shared and is_public(self.campaign.read.get(str(e.record)))]

    def closing(self) -> list[Section]:
        return []


def draft(campaign: Campaign, session: Record, unsaved: Sequence[LogEntry] = ()) -> tuple[str, str]:
    """Return the GM's recap and the players', from the game session's log and its `unsaved` rows."""
    for_gm = _GmRecap(campaign, session, unsaved)
    rolled = sum(entry.topic == "roll" for entry in for_gm.entries)
    note = f"\n\nThe log has {counted(rolled, 'roll')}." if rolled else ""
    return (for_gm.markdown() + note).strip(), _PlayersRecap(campaign, session, unsaved).markdown()
