"""Make a world, in the window."""

from PySide6.QtWidgets import QLabel

from pantheon_desktop.campaign.contest import storage


def words_on(page):
    return " ".join(label.text() for label in page.findChildren(QLabel) if label.isVisible())


def test_the_map_in_the_preview_is_the_one_accepted_and_outlives_other_rerolls(gm, qtbot):
    gm.blank("pantheon").command("make_world")
    page = gm.page
    qtbot.waitUntil(lambda: page.map.drawn is not None, timeout=60_000)
    drawn, before = page.map.drawn, dict(page.world)
    for key in ("god 0", "ruler 1", "event 2", "team"):
        gm.click(f"Reroll {key}")
    gm.fill("Name of nation 1", "Own Land")
    assert page.map.drawn is drawn and page.world["nation 0"] == before["nation 0"]
    assert " of Own Land. " in words_on(page)
    gm.click("Start the contest")
    gm.click("Accept this world")
    (world_map,) = gm.campaign.read.records(["map"])
    assert gm.campaign.read.picture(world_map.fields["portrait"])[0] == drawn.picture
    assert world_map.name == before["name"].name and not storage.is_started(gm.campaign)
    gm.command("undo")
    assert gm.campaign.read.records() == []


def test_real_dice_make_a_nation_and_its_ruler_follows(gm):
    gm.blank("pantheon").command("make_world")
    page = gm.page
    gm.click("Lock map")
    land = page.world["nation 2"].notes["land"]
    gm.fill("Real dice for nation 2", "45 1 2 3 4 5 6 1\n")
    nation, ruler = page.world["nation 2"], page.world["ruler 2"]
    assert (nation.fields["government"], nation.fields["nobility"]) == ("Autocratic Matriarchy", 6)
    assert nation.notes["land"] == land and "nation 2" in page.locked
    assert (ruler.fields["species"], ruler.fields["gender"]) == ("Dwarf", "Female")


def test_troubles_and_secrets_wait_until_the_gm_asks(gm):
    gm.blank("pantheon").command("make_world")
    page = gm.page
    trouble = page.world["nation 0"].fields["trouble"]
    assert trouble not in words_on(page)
    gm.click("Show the GM’s parts")
    assert trouble in words_on(page)
