"""A nation's page."""

import pytest
from PySide6.QtCore import QPoint

from pantheon_desktop.campaign import records
from pantheon_desktop.rules.checks import UnreadyCheck


def test_it_shows_the_ruler_places_wars_leaning_and_schemes(gm):
    gm.sample("pantheon").open("Pennywater")
    page = gm.page
    assert "Dickon Merriweather" in page.ruler.text() and "lost island" not in page.ruler.text()
    assert "Serevane" in page.wars.text() and "1 won, 0 lost" in page.wars.text()
    assert page.places.text().index("Bumblecove") < page.places.text().index("Marrowick")
    assert "Vaeril Duskmere" in page.schemes.text() and page.map.isVisible()
    assert page.story.text().index("burned the chain") < page.story.text().index("went to war")
    for _ in range(4):
        gm.click("+", page.overview)
    assert gm.record("Pennywater").fields["leaning"] == 3
    assert "+3, toward The Lantern Bearers" in page.leaning.text()


def test_the_story_of_a_rating_leaves_out_what_was_undone(gm):
    gm.sample("pantheon").open("Serevane")
    for wealth in (5, 2, 4):
        with gm.campaign.edit("Change Wealth") as edit:
            records.update(edit, gm.record("Serevane").id, {"wealth": wealth})
        if wealth == 2:
            gm.command("undo")
    gm.settle()
    assert "<b>Wealth</b> 6 → 5 → 4<" in gm.page.story.text()


def test_a_bare_nation_shows_none_of_it(gm):
    gm.blank("freeform").command("new_nation")
    assert not any(part.isVisible() for part in (gm.page.overview, gm.page.places, gm.page.story))


@pytest.mark.parametrize("system", ["pantheon", "agon-d6", "freeform"])
def test_a_click_on_a_rating_loads_its_test(gm, system):
    with gm.blank(system).campaign.edit("Add a nation") as edit:
        records.create(edit, "nation", "Oravia", {"military_power": 4})
    gm.open("Oravia")
    rating = gm.find("Military Power")
    gm.click(rating, at=QPoint(rating.width() - 10, 10))
    loaded = gm.window.dice.loaded
    assert (loaded.title, loaded.check.dice_label) == ("Oravia, Military Power", "4 + d6")
    gm.type("7\n")
    assert gm.campaign.read.log.latest(1)[0].data["words"] == "Success"
    rating = gm.find("Wealth")
    gm.click(rating, at=QPoint(rating.width() - 10, 10))
    assert isinstance(gm.window.dice.loaded.check, UnreadyCheck)
