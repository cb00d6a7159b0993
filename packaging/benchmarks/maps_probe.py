"""Drawing a map for nations that exist, and keeping it. The targets are our own: about half of a whole world's."""

import time

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world import drawn_maps, generate
from pantheon_desktop.campaign.world.map_requests import request_for
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.mapmaking.maps import draw_map

ASK, DRAW, KEEP = "Read six nations for a map", "Draw their map and arms", "Keep that map"
TARGETS = {ASK: (1, 1), DRAW: (8, 8), KEEP: (1, 1)}


def measure(path, seed):
    times = {name: [] for name in TARGETS}

    def timed(name, function, *arguments):
        began = time.perf_counter()
        result = function(*arguments)
        times[name].append(time.perf_counter() - began)
        return result

    with Campaign.open(path) as campaign:
        for era in (1, 3, 5):
            ids = [nation.id for nation in generate.nations(campaign, 6, RandomDice(seed + era))]
            drawn = timed(DRAW, draw_map, timed(ASK, request_for, campaign, ids, seed + era, era))
            timed(KEEP, drawn_maps.accept_map, campaign, drawn, ids, True)
    return times
