import json

import pytest

from pantheon_desktop.campaign import records
from tests.exchange.sources import bring
from tests.exchange.stat_blocks.bestiary import BREATH, KEYS
from tests.helpers import change, pages_of, printed, text_of

DEEDS = [{"name": f"Deed {number}", "desc": BREATH} for number in range(14)]


@pytest.fixture
def wyrms(campaign):
    herd = [KEYS | {"name": f"Wyrm {at}", "legendary_actions": DEEDS[: 14 - 2 * at]} for at in range(7)]
    bring(campaign, json.dumps(herd))
    return [records.find(campaign, own["name"]) for own in herd]


@pytest.mark.parametrize("layout", ["cards", "book"])
def test_a_long_block_prints_whole(campaign, wyrms, layout):
    text = text_of(printed(campaign, wyrms[0], layout=layout, for_gm=True).pdf)
    assert all(f"{deed['name']}. Each" in text for deed in DEEDS) and "The rest is" not in text
    assert "STR DEX CON INT WIS CHA 16 12 14 3 10 6 Modifier +3" in text


def test_no_name_stands_apart_from_its_block(campaign, wyrms):
    pages = pages_of(printed(campaign, *wyrms, layout="book", for_gm=True).pdf)
    for wyrm in wyrms:
        [page] = [page for page in pages if f"{wyrm.name} Large · beast" in page]
        assert "Save +3" in page.partition(f"{wyrm.name} Large · beast")[2][:400]
    assert any("Wyrm 0, continued" in page for page in pages)


def test_players_get_none_of_its_numbers(campaign, wyrms):
    text = text_of(printed(campaign, change(campaign, wyrms[0], shared=True), layout="cards").pdf)
    assert text.startswith("CREATURE Wyrm 0 Large · beast · unaligned")
    assert not any(word in text for word in ("Bite", "Armour", "STR", "Proficiency", "Deed", "Hit"))
