"""The part of `operations.Player` that acts on the world: its maps, clocks and contest."""

from msgspec.structs import replace

from pantheon_desktop.campaign import clocks
from pantheon_desktop.campaign.contest import race
from pantheon_desktop.campaign.world import drawn_maps, fog, provinces, regions, turns
from pantheon_desktop.campaign.world.map_requests import request_for
from pantheon_desktop.mapmaking.maps import draw_map
from pantheon_desktop.model.clocks import SELF_TICKING, Clock, has_clocks
from pantheon_desktop.model.fog import FogShape
from pantheon_desktop.model.regions import Region
from pantheon_desktop.rules.contest.state import OURS, THEIRS


class WorldOperations:
    def _points(self, count=3):
        return tuple((self.random.randrange(10_000), self.random.randrange(10_000)) for _ in range(count))

    def _region(self):
        chart = self._one(regions.maps_with_regions(self.campaign))
        return chart.id, self._one(regions.regions(self.campaign, chart))

    def draw_a_map(self):
        if self.random.random() < 0.25:  # It takes longer than any twenty others.
            nations = [*{self._id("nation"): 0, self._id("nation"): 0}]
            drawn = draw_map(request_for(self.campaign, nations, self.random.randrange(999), 3))
            earlier = drawn_maps.earlier_map(self.campaign) if self._flag() else None
            drawn_maps.accept_map(self.campaign, drawn, nations, self._flag(), self._flag(), earlier)

    def add_a_region(self):
        region = Region(self._points(), self._id("place", "nation"), secret=self._flag())
        regions.add_region(self.campaign, self._id("map"), region)

    def change_a_region(self):
        campaign, (chart, region) = self.campaign, self._region()
        self._one(
            [
                lambda: regions.change_regions(campaign, chart, [replace(region, points=self._points(4))]),
                lambda: regions.tie_to_new_place(campaign, chart, region, self._name()),
                lambda: regions.remove_region(campaign, chart, region),
                lambda: fog.set_region(campaign, chart, region, self._flag()),
            ]
        )()

    def paint_fog(self):
        fog.set_all(self.campaign, chart := self._id("map"), self._flag())
        fog.add_stroke(self.campaign, chart, FogShape(self._points(), self._flag(), (300, 400)))

    def cede_a_province(self):
        with self.campaign.edit("Cede") as edit:
            provinces.cede(edit, self._id("place"), self._id("nation"), self._id("nation"))

    def add_a_clock(self):
        owner = self._one(record for record in self.campaign.read.records() if has_clocks(record.sheet))
        clock = Clock(self._name(), 4, 1, self._flag(), self._one(("", *SELF_TICKING)))
        clocks.save(self.campaign, owner.id, None, clock)

    def tick_or_remove_a_clock(self):
        owned = self._one(clocks.all_clocks(self.campaign))
        if self.random.random() < 0.8:
            clocks.tick(self.campaign, owned.owner.id, owned.at, self._one((-1, 1, 9)))
        else:
            clocks.remove(self.campaign, owned.owner.id, owned.at)

    def start_the_contest(self):
        with self.campaign.edit("Start the contest") as edit:
            race.start(edit, self.dice, [self._id("character")])

    def play_the_worlds_turn(self):
        turns.play_several(self.campaign, self._one((1, 3)), self.dice)

    def foil_a_scheme(self):
        with self.campaign.edit("Foil") as edit:
            race.foil(edit, self._one(race.schemes(self.campaign)).champion.id, self.dice)

    def change_the_milestones(self):
        with self.campaign.edit("Award a milestone") as edit:
            race.award(edit, self._one((OURS, THEIRS)), self._text())
        race.take_back(self.campaign, self._one((OURS, THEIRS)))

    def begin_a_war(self):
        race.begin_war(self.campaign, self._id("nation"), self._id("nation"))
