"""Rolling an adventure's parts: the campaign's own where it has them, and otherwise from the tables."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from pantheon_desktop.dice.sources import Dice, pick, shuffled
from pantheon_desktop.model.records import int_field, words_field
from pantheon_desktop.model.text import fold, name_key
from pantheon_desktop.rules.adventures.cards import BOOK, Card, deck
from pantheon_desktop.rules.adventures.game_part import AdventureRules, Rank
from pantheon_desktop.rules.adventures.setting import Known, Origin, Part, Parts, Setting, marks_of, roles_of
from pantheon_desktop.rules.worlds import Taken, unused_name

T = TypeVar("T")

# Each part may depend on those before it.
_COMMON = ("town", "contact", "road", "complication", "treasure")
QUEST_PARTS = ("god", "land", "quest", *_COMMON, "people", "speaker", "guardian")
PLOT_PARTS = ("origin", "plot", *_COMMON, "villain", "employer", "agent", "hideout", "hirelings")
FOLLOWERS = {
    "land": {"town", "contact", "road"},
    "origin": {"plot", "town", "contact", "road", "villain", "employer", "agent"},
}
_PEOPLE = ("contact", "speaker", "villain", "employer", "agent")
_PERSON_TRIES = 20
_ENOUGH_GODS = 3


def own(known: Known) -> Part:
    return Part(known.name, known.id)


class _Taken:
    """The names of the campaign and of the parts so far."""

    def __init__(self, setting: Setting, parts: Parts) -> None:
        self._setting, self._parts = setting, parts

    def __contains__(self, name: object) -> bool:
        key = name_key(str(name))
        is_rolled = any(name_key(role.name) == key for role in roles_of(self._parts).values())
        return is_rolled or self._setting.is_taken(str(name))


class Roller:
    """Rolls the parts of one adventure."""

    def __init__(self, game: AdventureRules, setting: Setting, dice: Dice, keep: Parts | None = None) -> None:
        self.game, self.setting, self.dice, self.rules = game, setting, dice, game.rules
        self.parts = dict(keep or {})
        self.taken = _Taken(setting, self.parts)

    def roll(self, keys: Sequence[str]) -> Parts:
        """Roll each of these parts that was not kept."""
        for stale in self.parts.keys() - set(keys):
            del self.parts[stale]
        makers: dict[str, Callable[[], Part]] = {
            "god": self._god,
            "land": self._land,
            "quest": self._quest,
            "town": self._town,
            "contact": self._contact,
            "road": self._road,
            "complication": self._complication,
            "treasure": self.treasure,
            "people": self._people,
            "speaker": self._person,
            "guardian": self._guardian,
            "origin": self._origin,
            "plot": self._plot,
            "villain": self._villain,
            "employer": self._employer,
            "agent": self._person,
            "hideout": self._hideout,
            "hirelings": self._hirelings,
        }
        for key in keys:
            if key not in self.parts:
                self.parts[key] = makers[key]()
        return {key: self.parts[key] for key in keys}

    @property
    def _home(self) -> Part:
        """The land or the nation where it happens."""
        return roles_of(self.parts).get("land", Part(""))

    @property
    def _source(self) -> Origin | None:
        return self.parts["origin"].origin if "origin" in self.parts else None

    def _first(self, options: Sequence[T], is_good: Callable[[T], bool]) -> T:
        """Draw one that is good, or any if none is."""
        drawn = shuffled(self.dice, options)
        return next(filter(is_good, drawn), drawn[0])

    def _card(self, table: str) -> Card:
        """Draw a card that agrees with the others, and that the campaign has not met, while there is one."""
        cards, others = deck(self.rules, table), [part.card for part in self.parts.values()]
        agreeing = [card for card in cards if not any(card.clashes_with(other) for other in others)]
        return self._first(agreeing or cards, self._is_new)

    def _is_new(self, card: Card) -> bool:
        return not self.setting.is_taken(card.name)

    def _unique(self, name: str) -> str:
        if name in self.taken and self._home.name:
            name += f" {'in' if ' of ' in name else 'of'} {self._home.name.replace('The ', 'the ', 1)}"
        return unused_name(lambda: name, self.taken)

    def _named(self, card: Card, *roles: str) -> Parts:
        return {role: Part(self._unique(card[role] or f"The {role.title()}")) for role in roles}

    def _foe(self, name: str, card: Card, rank: Rank) -> Part:
        return Part(
            name,
            card=card,
            fields=self.game.foe(rank, card.list_of("traits"), self.setting.heroes, self.dice),
        )

    def _group(self, name: str, card: Card, rank: Rank) -> Part:
        """Return foes that come in numbers. If the campaign has met their like, these are more of the same."""
        known = self.setting.find_creature(name)
        group = self._foe(name if known else self._unique(name), card, rank)
        return replace(group, id=known, count=self.game.how_many(self.setting.heroes))

    def _listed_name(self, column: str) -> str:
        rows = self.rules.rows(f"{BOOK}.place_names")
        row = self.rules.row(f"{BOOK}.place_names", self.game.names_table) or rows[0]
        names = words_field(row, column) or ["Nowhere"]
        return self._unique(self._first(names, lambda name: name not in self.taken))

    def _invented_god(self, other_than: str = "") -> Part:
        if listed := self.game.listed_gods():
            name = self._first([*listed], lambda name: name != other_than and name not in self.taken)
            return Part(self._unique(name), fields=listed[name])
        row = pick(self.dice, self.rules.rows("world.gods"))
        halves = [self.rules.value(f"world.god_{half}") for half in ("beginnings", "endings")]
        name = unused_name(lambda: "".join(pick(self.dice, half) for half in halves), self.taken)
        acts = {key: [{"name": row[key]}] for key in ("pleasing", "displeasing") if row.get(key)}
        return Part(
            name, fields={"domains": words_field(row, "domains"), **acts}, text=f"Called {row['name']}."
        )

    def god_named(self, name: str) -> Part:
        god = next(god for god in self.setting.gods if god.name == name)
        roles = {"rival": own(god.rival)} if god.rival else {}
        return Part(god.name, god.id, fields={"domains": list(god.domains)}, roles=roles)

    def _god(self) -> Part:
        """Draw a god who has set the fewest quests. While there are few, and each has had a turn, add one."""
        gods = self.setting.gods
        fewest = min((god.quests for god in gods), default=1)
        if fewest and len(gods) < _ENOUGH_GODS:
            return self._invented_god()
        return self.god_named(pick(self.dice, [god for god in gods if god.quests == fewest]).name)

    def _land(self) -> Part:
        if self.setting.lands:
            return own(pick(self.dice, self.setting.lands))
        return Part(
            self._listed_name("lands"), text=pick(self.dice, self.rules.rows(f"{BOOK}.shores"))["name"]
        )

    def _quest(self) -> Part:
        domains = {fold(d).removeprefix("the ") for d in words_field(self.parts["god"].fields, "domains")}
        cards = deck(self.rules, "quests")
        suited = [card for card in cards if domains & set(map(fold, card.list_of("suits")))]
        card = self._first([*cards, *suited * 8], self._is_new)
        roles = self._named(card, "prize", "key", "lair")
        roles["keeper"] = self._foe(self._unique(card["keeper"] or "The Keeper"), card, "monster")
        return Part(self._title(card.name), card=card, roles=roles)

    def _title(self, name: str) -> str:
        return unused_name(lambda: f"{name} ({self._home.name})" if name in self.taken else name, self.taken)

    def _local(self, known: list[Known]) -> list[Known]:
        return [one for one in known if one.home == self._home.id != ""]

    def _town(self) -> Part:
        card = self._card("towns")
        if towns := self._local(self.setting.towns):
            return replace(own(pick(self.dice, towns)), card=card)
        return Part(self._listed_name("towns"), card=card)

    def _person(self, is_villain: bool = False) -> Part:
        given = self._source.species if self._source else {}
        cast = (self.parts[key] for key in _PEOPLE if key in self.parts)
        in_cast = {mark for one in cast for mark in marks_of(one.name, one.text)}
        rolled = []
        # Two people with a name or a habit in common get mixed up at the table.
        for _ in range(_PERSON_TRIES):
            person = self.game.creator.generate(self.dice, given, self.taken, is_villain)
            marks = marks_of(person.name, person.body)
            rolled.append(((len(marks & in_cast), len(marks & self.setting.marks)), person))
            if rolled[-1][0] == (0, 0):
                break
        person = min(rolled, key=lambda pair: pair[0])[1]
        return Part(person.name, fields=person.fields, text=person.body)

    def _contact(self) -> Part:
        people = self._local(self.setting.people) or [one for one in self.setting.people if not one.home]
        person = own(pick(self.dice, people)) if people else self._person()
        card = self._first(deck(self.rules, "contacts"), lambda card: card["wants"] not in self.setting.wants)
        return replace(person, card=card)

    def _road(self) -> Part:
        card = self._card("roads")
        beast = self._group(card["foe"] or "Wild beasts", card, "beast")
        if creatures := self._local(self.setting.creatures):
            beast = replace(own(pick(self.dice, creatures)), count=self.setting.heroes)
        return Part(card.name, card=card, roles={"beast": beast})

    def _complication(self) -> Part:
        return Part(pick(self.dice, self.rules.rows(f"{BOOK}.complications"))["name"])

    def treasure(self) -> Part:
        row = self._first(self.rules.rows(f"{BOOK}.treasures"), lambda row: row["name"] not in self.taken)
        fields = {"type": "Treasure", "worth": int_field(row, "worth") or None}
        return Part(self._unique(row["name"]), fields=fields, text=str(row.get("text", "")))

    def _people(self) -> Part:
        card = self._card("peoples")
        people = self._foe(self._unique(card.name), card, "minion")
        return replace(
            people, roles=self._named(card, "wilds"), count=self.game.how_many(self.setting.heroes)
        )

    def _guardian(self) -> Part:
        card = self._card("guardians")
        return replace(self._foe(self._unique(card.name), card, "monster"), roles=self._named(card, "seat"))

    def origin_part(self, origin: Origin) -> Part:
        neighbour = own(origin.neighbour) if origin.neighbour else self._invented_nation()
        return Part(origin.title, origin=origin, roles={"land": own(origin.nation), "neighbour": neighbour})

    def _invented_nation(self) -> Part:
        nation = self.game.creator.world.roll_nation(self.dice, Taken(self.taken))
        return Part(nation.name, fields=nation.fields, text=nation.text)

    def _origin(self) -> Part:
        fresh = [origin for origin in self.setting.origins if origin.is_fresh]
        if origins := [origin for origin in fresh if origin.foils] or fresh or self.setting.origins:
            return self.origin_part(pick(self.dice, origins))
        land = self._invented_nation()
        self.parts["origin"] = Part("", roles={"land": land})  # so that its neighbour gets another name
        return Part(f"Trouble in {land.name}", roles={"land": land, "neighbour": self._invented_nation()})

    def _plot(self) -> Part:
        source, cards = self._source, deck(self.rules, "plots")
        wanted = set(map(fold, source.suits)) if source else set()
        suited = [card for card in cards if wanted & set(map(fold, card.list_of("suits")))]
        is_bound = bool(source and source.champion)  # A scheme's plot must be that scheme, met before or not.
        card = self._first(
            suited if suited and (is_bound or any(map(self._is_new, suited))) else cards, self._is_new
        )
        return Part(self._title(card.name), card=card, roles=self._named(card, "proof", "stage"))

    def _villain(self) -> Part:
        source = self._source
        return own(source.champion) if source and source.champion else self._person(is_villain=True)

    def _employer(self) -> Part:
        return own(self._source.ruler) if self._source and self._source.ruler else self._person()

    def _hideout(self) -> Part:
        card = self._card("hideouts")
        return Part(self._unique(card.name), card=card)

    def _hirelings(self) -> Part:
        card = self._card("hirelings")
        return self._group(card.name, card, "minion")

    def stranger(self) -> Part:
        """Roll someone met on the road, with a want, and with arms that suit the epoch."""
        person = self._person()
        row = pick(self.dice, self.rules.rows(f"{BOOK}.strangers"))
        lines = [f"{row['name']}. {person.text}"]
        if not self.game.arms_its_people:
            listing, era = self.rules.rows(f"{BOOK}.arms"), self.game.era or self.game.creator.world.era()
            arms = words_field(listing[min(era, len(listing)) - 1], "arms")
            lines += [f"Armed with {pick(self.dice, arms)}."] if arms else []
        if row.get("wants"):
            lines.append(f"> [!secret]\n> {row['wants']}")
        return replace(person, text="\n\n".join(lines))
