"""Names and descriptions for a map's places, to suit their people and their sites."""

import re
from cmath import rect
from collections import Counter
from collections.abc import Sequence
from random import Random

from pantheon_desktop.mapmaking.geography import Geography, spot_of
from pantheon_desktop.mapmaking.request import HOLY_PLACE, PROVINCE, MapPlace, MapRequest
from pantheon_desktop.mapmaking.settlement import Site, own_provinces, setting_of
from pantheon_desktop.model.maps import Spot
from pantheon_desktop.model.polygons import contains
from pantheon_desktop.resource_files import read_toml

_LIKE = {"mouth": "coast", "island": "coast", "ruins": "plain", "grass": "plain", "moor": "hills"}


def _words(text: str) -> list[str]:
    return re.split(r",\s", text)


class Namer:
    """Names a geography's places. No name or sentence is given twice: when the lists run out, places go undescribed."""

    def __init__(self, request: MapRequest, geography: Geography) -> None:
        self.request, self.geography = request, geography
        self.random = Random(f"names {request.seed}")
        self.lists = read_toml("map_words.toml")
        self.outlines = [tuple(map(spot_of, border)) for border in geography.borders]
        self.spots: set[Spot] = set()
        self.used = Counter[str]()
        own = [place.name for nation in request.nations for place in nation.places]
        self.taken = {name.casefold() for name in (*request.taken, *own, *_words(self.lists["avoided"]))}

    def _fresh(self, options: Sequence[str]) -> str:
        """Choose one of the options that have been used least."""
        choice = min(self.random.sample(options, len(options)), key=self.used.__getitem__)
        self.used[choice] += 1
        return choice

    def _unused(self, *choices: Sequence[str]) -> str:
        """Take a line that has not been used, from the first list that has one. There may be none left."""
        for lines in choices:
            if unused := [line for line in lines if not self.used[line]]:
                return self._fresh(unused)
        return ""

    def _describe(self, remarks: str, *choices: Sequence[str]) -> str:
        """Join a line about the site to a remark."""
        return f"{self._unused(*choices)} {self._unused(self.lists['remarks'][remarks])}".strip()

    def _name(self, nation: int, setting: str, forms: Sequence[str] = (), ending: str = "") -> str:
        tongues = self.lists["tongues"]
        tongue = tongues.get(self.request.nations[nation].people.casefold(), tongues[str(self.request.era)])
        endings = _words(tongue.get(ending or setting) or tongue.get(_LIKE.get(setting)) or tongue["any"])
        for attempt in range(1000):
            start, end = self._fresh(_words(tongue["starts"])), self._fresh(endings)
            stem, stutters = start + end, start[-1] == end[0] or start.casefold() in end
            name = (self._fresh(forms).format(stem) if forms else stem) + (
                f" {attempt}" if attempt > 200 else ""
            )
            if not stutters and self.taken.isdisjoint((name.casefold(), stem.casefold())):
                break
            if attempt > 20:
                endings = _words(tongue["any"])
        self.taken.update((name.casefold(), stem.casefold()))
        return name

    def _lines(self, table: str, setting: str) -> list[str]:
        lines: list[str] = self.lists[table].get(setting) or self.lists[table][_LIKE[setting]]
        return lines

    def _spot(self, site: Site) -> Spot:
        """Return a free spot at a site's middle, or just beside it if its province's outline cuts the corner."""
        middle, outline = self.geography.mesh.at[site.cell], self.outlines[site.province]
        near = (spot_of(middle + rect(k**0.5, k * 2.4)) for k in range(0, 60, 3))
        spot = next((s for s in near if s not in self.spots and contains(outline, s)), spot_of(middle))
        self.spots.add(spot)
        return spot

    def _place(self, site: Site) -> MapPlace:
        geography = self.geography
        nation, spot = geography.territory.provinces[site.province].nation, self._spot(site)
        if own := site.own:
            return MapPlace(own.name, own.type, "", nation, site.province, spot, (), site.is_capital, own.id)
        setting = setting_of(geography.terrain, site.cell)
        if site.type == HOLY_PLACE:
            lines = self._lines("holy", setting)
            line = self._unused(lines, self._lines("holy", "any"))
            form, text = line.split(" | ") if line else (self._fresh(lines).split(" | ")[0], "")
            name = self._name(nation, setting, [form], "land")
        else:
            name = self._name(nation, setting)
            noun = "city" if site.is_capital else site.type.lower()
            inland = geography.terrain.inland[site.cell] > 1
            settings = setting, geography.terrain.cover[site.cell] if inland else "coast", "any"
            choices = (self._lines("towns", one) for one in settings)
            text = self._describe("capital" if site.is_capital else "town", *choices)
            text = text.format(noun)
        return MapPlace(name, site.type, text, nation, site.province, spot, is_capital=site.is_capital)

    def places(self) -> tuple[MapPlace, ...]:
        return tuple(self._place(site) for site in self.geography.sites)

    def provinces(self) -> tuple[MapPlace, ...]:
        geography, terrain, found = self.geography, self.geography.terrain, []
        owned = own_provinces(terrain, self.request.nations)
        for at, province in enumerate(geography.territory.provinces):
            depth = geography.mesh.depths(province.cells)
            spot = spot_of(geography.mesh.at[max(depth, key=depth.__getitem__)])
            outline = self.outlines[at]
            covers = Counter(terrain.cover[cell] for cell in province.cells)
            covers["plain"] //= 2
            covers["lake"] *= 7
            covers["coast"] = sum(terrain.inland[cell] == 1 for cell in province.cells) * 3 // 2
            covers["river"] = len(terrain.wet.intersection(province.cells)) * 2
            is_island = all(terrain.inland[cell] == 1 for cell in depth if depth[cell] == 1)
            setting = "island" if is_island else covers.most_common(1)[0][0]
            if own := owned.get(at):
                found.append(MapPlace(own.name, own.type, "", province.nation, at, spot, outline, id=own.id))
                continue
            forms, *lines = self._lines("provinces", setting)
            name = self._name(province.nation, setting, _words(forms), "land")
            text = self._describe("province", lines, self._lines("provinces", "any"))
            found.append(MapPlace(name, PROVINCE, text, province.nation, at, spot, outline))
        return tuple(found)

    def seas(self) -> list[str]:
        return Random(self.request.seed).sample(_words(self.lists["seas"]), 2)
