"""Rolling a whole world, around the parts that the GM keeps."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from pantheon_desktop.dice.sources import Dice, pick
from pantheon_desktop.rules.systems.pantheon import world_lore, world_people
from pantheon_desktop.rules.systems.pantheon.vocabulary import CHOICES
from pantheon_desktop.rules.systems.pantheon.world_nations import roll_nation
from pantheon_desktop.rules.worlds import (
    CreatorFor,
    PersonMaker,
    Taken,
    World,
    WorldGenerator,
    WorldPart,
    WorldRequest,
    kind_of,
    parts,
)

COMMON_FOES = 2


class WorldRoller:
    """Rolls the parts in order, so that each can suit those before it and repeat none of the others."""

    def __init__(
        self, generator: WorldGenerator, dice: Dice, request: WorldRequest, creator_for: CreatorFor
    ) -> None:
        self._generator, self._rules, self._dice = generator, generator.rules, dice
        self._request, self._creator_for = request, creator_for
        self._taken = Taken(request.names, request.keep.values())
        self._world: World = {}

    def roll(self) -> World:
        rules, dice = self._rules, self._dice
        choose = self._generator.choose
        self._add(
            "epoch", lambda: choose("epoch", rules.rolled("pantheon.epochs", dice.roll(6))["name"], dice)
        )
        self._add("goal", lambda: choose("goal", pick(dice, self._generator.options("goal")), dice))
        for key, table in (("name", "world_names"), ("team", "teams"), ("rival team", "teams")):
            self._add(key, partial(self._roll_name, table))
        creator = self._creator_for(self._generator.settings_of(self._world))
        self._add_nations()
        self._add_rulers(creator)
        self._add_teams(creator)
        self._add_peoples()
        self._add_history()
        self._add_creatures(creator)
        return self._world

    def _add(self, key: str, roll: Callable[[], WorldPart | None], **place: int) -> None:
        """Keep the part, or else roll it and set the nation and the god that it concerns."""
        if key in self._request.keep:
            self._world[key] = self._request.keep[key]
        elif part := roll():
            self._world[key] = replace(part, uses=part.uses | self._taken.pop_recent(), **place)

    def _roll_name(self, table: str) -> WorldPart:
        return WorldPart(self._taken.name(self._dice, self._rules.value(f"world.{table}")))

    def _least_used(self, kinds: tuple[str, ...], role: str, count: int) -> int:
        """Choose the nation or the god that the fewest parts of these kinds concern, so that all have their turn."""
        others = (part for key, part in (self._request.keep | self._world).items() if kind_of(key) in kinds)
        uses = Counter(getattr(part, role) % count for part in others)
        fewest = min(uses[at] for at in range(count))
        return pick(self._dice, [at for at in range(count) if uses[at] == fewest])

    def _a_nation(self, *kinds: str) -> int:
        return self._least_used(kinds, "nation", self._request.nations)

    def _a_rival(self, at: int) -> int:
        """Choose a nation's rival, counted along the others. None is chosen by more than two."""
        others = [other for other in range(self._request.nations) if other != at]
        so_far = self._request.keep | self._world
        chosen = Counter(
            [n for n in range(self._request.nations) if n != other][part.nation % len(others)]
            for other in others
            if (part := so_far.get(f"nation {other}"))
        )
        return pick(self._dice, [place for place, other in enumerate(others) if chosen[other] < 2] or [0])

    def _add_nations(self) -> None:
        """Add the nations and the map. On a map that is kept, a new nation has the old one's land and rival."""
        rules, dice, count = self._rules, self._dice, self._request.nations
        kept_map = self._request.keep.get("map")
        layout = kept_map.notes["layout"] if kept_map else []
        for at in range(count):
            land, rival = layout[at] if len(layout) == count else ("", self._a_rival(at))
            self._add(f"nation {at}", partial(roll_nation, rules, dice, self._taken, land=land), nation=rival)
        self._add("map", lambda: WorldPart("The map", seed=dice.roll(1_000_000)))
        layout = [(part.notes["land"], part.nation) for part in parts(self._world, "nation").values()]
        self._world["map"] = replace(self._world["map"], notes={"layout": layout})

    def _add_rulers(self, creator: PersonMaker) -> None:
        request, dice = self._request, self._dice
        governments = [nation.fields["government"] for nation in parts(self._world, "nation").values()]
        for at, nation in enumerate(parts(self._world, "nation").values()):
            is_first = governments.index(governments[at]) == at
            roll = partial(world_people.roll_ruler, nation, request.nations > 1, creator, dice, self._taken)
            self._add(key := f"ruler {at}", roll, nation=at, god=dice.roll(request.players) - 1)
            self._world[key] = world_people.in_office(self._world[key], nation, self._rules, is_first)

    def _add_teams(self, creator: PersonMaker) -> None:
        dice, taken, teams = self._dice, self._taken, ("god", "rival god")
        for kind in teams:
            for at in range(self._request.players):
                so_far = self._request.keep | self._world
                names = [part.name for key, part in so_far.items() if kind_of(key) in teams]
                roll = partial(world_lore.roll_god, self._rules, dice, taken, names)
                self._add(f"{kind} {at}", roll, nation=self._a_nation(*teams), god=at)
        for at in range(self._request.players):
            home = self._a_nation("champion")
            roll = partial(world_people.roll_champion, self._world[f"nation {home}"], creator, dice, taken)
            self._add(f"champion {at}", roll, nation=home, god=at)

    def _add_peoples(self) -> None:
        settled = {part.fields["species"] for part in parts(self._world, "nation").values()}
        for at, species in enumerate(CHOICES["species"]):
            if species not in settled:
                roll = partial(world_lore.roll_diaspora, species, self._rules, self._dice, self._taken)
                self._add(f"people {at}", roll, nation=self._a_nation("people"))

    def _add_history(self) -> None:
        request = self._request
        for at, age in enumerate(world_lore.AGES):
            roll = partial(
                world_lore.roll_event, age, request.nations > 1, self._rules, self._dice, self._taken
            )
            god = self._least_used(("event",), "god", request.players)
            self._add(f"event {at}", roll, nation=self._a_nation("event"), god=god)

    def _add_creatures(self, creator: PersonMaker) -> None:
        """Add the common foes of the epoch, one creature that roams, and one for each nation's land."""

        def roll(where: str, **notes: bool) -> WorldPart | None:
            creature = world_people.roll_creature(where, creator, self._dice, self._taken)
            return creature and replace(creature, notes=notes)

        for at in range(COMMON_FOES):
            self._add(f"creature {at}", partial(roll, self._world["epoch"].name, roams=True, epoch=True))
        self._add(f"creature {COMMON_FOES}", partial(roll, world_people.ANYWHERE, roams=True))
        for at, nation in enumerate(parts(self._world, "nation").values()):
            self._add(f"creature {COMMON_FOES + 1 + at}", partial(roll, nation.notes["land"]), nation=at)
