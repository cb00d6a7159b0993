"""Turning a rolled world into records, as one undo step."""

from functools import lru_cache
from itertools import count

from msgspec import Struct

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.contest import race, storage
from pantheon_desktop.campaign.links import link_for
from pantheon_desktop.campaign.pictures import add_picture_data
from pantheon_desktop.campaign.world import drafts, generate
from pantheon_desktop.campaign.world.adventure_making import first_adventure
from pantheon_desktop.campaign.world.drawn_maps import NationPlaces, add_drawn_map
from pantheon_desktop.dice.sources import RandomDice, pick
from pantheon_desktop.mapmaking.arms import draw_arms
from pantheon_desktop.mapmaking.request import HOLY_PLACE, Arms, DrawnMap
from pantheon_desktop.model.factions import OUR_TEAM, RIVAL_TEAM
from pantheon_desktop.model.kinds import FACTION, SETTINGS_ID
from pantheon_desktop.model.records import UNCLAIMED, Fields, Record, rows_field
from pantheon_desktop.model.text import listed
from pantheon_desktop.rules.calendar import Date
from pantheon_desktop.rules.creation import STAND_IN_NAME
from pantheon_desktop.rules.systems import load_world_generator
from pantheon_desktop.rules.worlds import World, counted_key, filled_in, number_of, parts, quarrels

_OMEN_DAYS = 40  # at most, before play begins
_cached_arms = lru_cache(maxsize=64)(draw_arms)


class WorldOptions(Struct, frozen=True):
    """What the GM decides on accepting a world."""

    share: bool = False
    players: tuple[str, ...] = ()  # a name for each god, if the champions are to be begun as drafts
    starts_contest: bool = False
    has_adventure: bool = False


def arms_of(campaign: Campaign, world: World) -> dict[str, Arms]:
    """Draw each nation's arms, by key. No two are alike."""
    settings = generate.world_generator(campaign).settings_of(world)
    era, found = load_world_generator(campaign.system_id, campaign.rules, settings).era(), dict[str, Arms]()
    for key, nation in parts(world, "nation").items():
        designs = (_cached_arms(seed, era, nation.notes["land"]) for seed in count(nation.seed))
        found[key] = next(
            arms for arms in designs if all(arms.blazon != own.blazon for own in found.values())
        )
    return found


def accept_world(
    campaign: Campaign, world: World, drawn: DrawnMap | None, options: WorldOptions
) -> list[Record]:
    """Add the world, with its map if one is given. Return the players' draft champions."""
    with campaign.edit("Make a world") as edit:
        return _WorldWriter(edit, world, options).write(drawn)


class _WorldWriter:
    """Creates a world's records in an order in which each can link to those that it names."""

    def __init__(self, edit: Edit, world: World, options: WorldOptions) -> None:
        self._edit, self._campaign, self._world, self._options = edit, edit.campaign, world, options
        self._generator = generate.world_generator(edit.campaign)
        self._creator = drafts.creator(edit.campaign)
        self._dice = RandomDice(world["map"].seed)
        self._ids: dict[str, str] = {}  # by the part's key
        self._places: dict[str, NationPlaces] = {}

    def write(self, drawn: DrawnMap | None) -> list[Record]:
        self._add_teams()
        self._set_date()
        self._add_nations()
        if drawn:
            self._add_map(drawn)
        self._add_gods()
        self._add_houses()
        self._add_people()
        self._add_history()
        self._add_introduction()
        champions = self._begin_champions()
        if self._options.starts_contest:
            race.start(self._edit, self._dice)
        if self._options.has_adventure:
            first_adventure(self._edit, self._dice)
        return champions

    def _link(self, key: str) -> str:
        return link_for(self._campaign.read, self._campaign.record(self._ids[key])).source()

    def _body(self, key: str) -> str:
        part = self._world[key]
        text = f"{part.text}\n\n> [!secret]\n> {part.secret}" if part.secret else part.text
        return filled_in(self._world, key, text, self._link).strip()

    def _create(self, key: str, kind: str, fields: Fields, is_public: bool = True) -> str:
        part, shared = self._world[key], is_public and self._options.share
        made = records.create(
            self._edit, kind, part.name, part.fields | fields, self._body(key), shared=shared
        )
        self._ids[key] = made.id
        return made.id

    def _home(self, key: str) -> str:
        """Return the key of the nation that a part concerns."""
        return counted_key(self._world, "nation", self._world[key].nation)

    def _add_teams(self) -> None:
        """Add the teams. A faction that the GM has named one after is used as it stands."""
        campaign, goal = self._campaign, self._world["goal"]
        for key, side in (("team", "ours"), ("rival team", "theirs")):
            name = self._world[key].name
            found = [
                entry for entry in campaign.read.named(name) if (entry.kind, entry.name) == (FACTION, name)
            ]
            if len(found) == 1 and (found[0].shared or not self._options.share):
                self._ids[key] = found[0].id
            else:
                self._create(key, FACTION, {"type": "Team", "aim": goal.notes.get(side)})
        teams = {OUR_TEAM: self._ids["team"], RIVAL_TEAM: self._ids["rival team"], "progress": 0}
        earlier_contest = dict.fromkeys((storage.TURN, storage.OUTCOME))  # It was between other teams.
        settings = self._generator.settings_of(self._world) | teams | earlier_contest
        records.update(self._edit, SETTINGS_ID, settings, body=campaign.settings_record.body or goal.text)

    def _set_date(self) -> None:
        """Begin in the spring of the world's year, unless the campaign has a date."""
        calendar, self._day = self._campaign.calendar, self._campaign.day
        if not self._campaign.settings.date:
            year = self._generator.first_year(self._world)
            sixth = max(sum(calendar.lengths(year)) // 6, 1)
            self._day = calendar.number(Date(year)) + sixth + self._dice.roll(sixth)
            self._edit.set_settings(date=calendar.show(calendar.date(self._day)), day=None)

    def _add_nations(self) -> None:
        for key, arms in arms_of(self._campaign, self._world).items():
            picture = add_picture_data(self._edit, arms.picture, "The arms")
            self._create(key, "nation", {"portrait": picture, "blazon": arms.blazon})
        for key, rivals in quarrels(self._world).items():
            rows = [{"nation": self._ids[rival], "cause": why} for rival, why in rivals.items()]
            self._edit.set(self._ids[key], {"rivals": rows or None})

    def _add_map(self, drawn: DrawnMap) -> None:
        keys = list(parts(self._world, "nation"))
        nation_ids, name = [self._ids[key] for key in keys], self._world["name"].name
        added = add_drawn_map(self._edit, drawn, nation_ids, self._options.share, name)
        self._ids["map"], self._places = added.id, dict(zip(keys, added.nations, strict=True))

    def _add_gods(self) -> None:
        players = self._options.players
        for key in parts(self._world, "god"):
            player = players[number_of(key)].strip() if players else ""
            god = self._create(key, "deity", {"pantheon": self._ids["team"], "player": player or None})
            cause = self._world[f"rival {key}"].notes["quarrel"]
            opposed = {"pantheon": self._ids["rival team"], "rivals": [{"deity": god, "cause": cause}]}
            rival = self._create(f"rival {key}", "deity", opposed)
            self._edit.set(god, {"rivals": [{"deity": rival, "cause": cause}]})

    def _dedicate(self, place_id: str, god: str) -> None:
        houses = rows_field(self._campaign.record(self._ids[god]).fields, "houses")
        self._edit.set(self._ids[god], {"houses": [*houses, {"place": place_id}]})

    def _add_houses(self) -> None:
        """Give each god a house in a town, and make each nation's holy place a shrine to a god from elsewhere."""
        gods = parts(self._world, "god") | parts(self._world, "rival god")
        for key, god in gods.items():
            home, tier, town = self._home(key), god.notes["tier"], None
            if places := self._places.get(home):
                is_grand = tier == "Grand temple" or not places.towns
                town = places.capital if is_grand else pick(self._dice, places.towns)
            fields = {"type": HOLY_PLACE, "nation": self._ids[home], "house": tier}
            body = f"A {tier.lower()} of {self._link(key)}. {god.notes['about']}".strip()
            house = records.create(
                self._edit, "place", god.notes["house"], fields, body, parent=town, shared=self._options.share
            )
            self._dedicate(house.id, key)
        waiting: list[str] = []
        for home, places in self._places.items():
            if places.holy_place:
                waiting = waiting or list(gods)
                waiting.remove(
                    key := pick(self._dice, [k for k in waiting if self._home(k) != home] or waiting)
                )
                body = f"{self._campaign.record(places.holy_place).body} It is sacred to {self._link(key)}."
                records.update(self._edit, places.holy_place, {"house": "Shrine"}, body=body)
                self._dedicate(places.holy_place, key)

    def _add_people(self) -> None:
        world, ids, creator = self._world, self._ids, self._creator
        for key in parts(world, "ruler"):
            home = ids[self._home(key)]
            self._edit.set(home, {"ruler": self._create(key, "character", creator.allegiance("", "", home))})
        for key in parts(world, "champion"):
            god = ids[f"rival god {number_of(key)}"]
            ties = creator.allegiance(god, ids["rival team"], ids[self._home(key)])
            self._create(key, "character", ties, is_public=False)
        race.enlist(
            self._edit, [ids[key] for key in parts(world, "champion")]
        )  # if their sheet names no team
        for key in parts(world, "people"):
            self._create(key, FACTION, {"type": "People", "seat": ids[self._home(key)]})
        for key, creature in parts(world, "creature").items():
            self._create(
                key,
                "creature",
                {} if creature.notes.get("roams") else {"home": ids[self._home(key)]},
                is_public=False,
            )

    def _add_history(self) -> None:
        calendar = self._campaign.calendar
        for key, event in parts(self._world, "event").items():
            date = Date(calendar.date(self._day).year - event.notes["years_ago"])
            if not event.notes["years_ago"]:
                date = calendar.date(self._day - self._dice.roll(_OMEN_DAYS))
            where = self._ids[self._home(key)] if "{nation}" in event.text else None
            self._create(key, "event", {"date": calendar.show(date), "place": where})

    def _add_introduction(self) -> None:
        world, link = self._world, self._link
        goal, homelands = world["goal"], self._generator.homelands(world)
        peoples = [
            f"- **{people}** have no nation: see {link(keys[0])}."
            if keys[0] in parts(world, "people")
            else f"- **{people}** are at home in {listed([link(key) for key in keys], len(keys))}."
            for people, keys in homelands.items()
        ]
        opening = f"{link('team')} stand against {link('rival team')}. {self._generator.introduction(world)}"
        paragraphs = [
            goal.text,
            f"{opening} See the map of {link('map')}." if "map" in self._ids else opening,
            "## Peoples",
            "\n".join(peoples),
        ]
        if events := parts(world, "event"):
            paragraphs += ["## History", "\n".join(f"- {link(key)}" for key in events)]
        body = "\n\n".join(filter(None, paragraphs))
        name = f"{goal.name} in {world['name'].name}" if self._campaign.read.named(goal.name) else goal.name
        records.create(self._edit, "note", name, body=body, shared=self._options.share)

    def _begin_champions(self) -> list[Record]:
        made = []
        for at, player in enumerate(self._options.players if drafts.is_guided(self._campaign) else ()):
            god = {self._creator.god_field: self._ids[f"god {at}"]} if self._creator.god_field else {}
            name = self._world[f"god {at}"].name + STAND_IN_NAME
            given = god | {"player": player.strip() or UNCLAIMED}
            made.append(drafts.begin(self._edit, given, name, shared=self._options.share))
        return made
