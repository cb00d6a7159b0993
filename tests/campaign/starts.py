"""The campaigns that random runs start from: each sample, and one of d20."""

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world.samples import SAMPLES, create_sample
from tests.d20 import use_d20_sheets
from tests.d20_fights import add_lair
from tests.helpers import add

STARTS = (*SAMPLES, "d20")


def create_start(path, name):
    if name in SAMPLES:
        return create_sample(path, name)
    campaign = use_d20_sheets(Campaign.create(path, "freeform"))
    add_lair(campaign)
    for kind in ("place", "nation", "item", "deity", "adventure", "scene", "map"):
        if kind in campaign.kinds:
            add(campaign, kind, f"Fen {kind}", shared=True)
    return campaign
