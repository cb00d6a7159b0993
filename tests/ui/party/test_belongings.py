"""Things and money, through the window."""

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.play import things


def items(gm):
    return [row.title for row in gm.find("Items", gm.page).listing.rows]


def test_an_item_is_handed_over_and_follows_undo_rename_and_trash(gm):
    gm.sample("ionian-boar").open("The Moon Sickle")
    gm.command("hand_over")
    gm.dialog.to.setCurrentText("Kallisto of Tegea")
    gm.click(gm.dialog.ok)
    gm.open("Kallisto")
    assert items(gm) == ["The Moon Sickle"]
    sickle, listing = gm.record("The Moon Sickle").id, gm.find("Items", gm.page)
    records.change_all(gm.campaign, "Rename", [sickle], name="The Crescent")
    gm.settle()
    assert items(gm) == ["The Crescent"]
    gm.click("Hand over…", gm.page)
    gm.click(gm.dialog.ok)
    assert not listing.isVisible()
    gm.command("undo")
    assert listing.isVisible()
    records.change_all(gm.campaign, "Trash", [sickle], trashed=True)
    gm.settle()
    assert not listing.isVisible()


def test_the_purse_is_filled_and_shared_out(gm):
    gm.sample("ionian-boar").command("open_party")
    gm.click("Add or spend…")
    gm.type("103")
    gm.fill("Reason", "The hoard\n", gm.dialog)
    gm.click(gm.dialog.cancel)
    gm.click("Share out")
    assert (things.party(gm.campaign).fields["silver"], gm.record("Theron").fields["silver"]) == (3, 25)


def test_the_players_see_only_what_they_know_a_hero_to_hold(gm):
    gm.sample("ionian-boar")
    hero = gm.record("Kallisto").id
    with gm.campaign.edit("Loot") as edit:
        things.hand_over(edit, gm.record("The Silver Tusks").id, hero)
        things.hand_over(edit, sickle := gm.record("The Moon Sickle").id, hero)
        records.update(edit, sickle, shared=True)
    gm.command("turn_to_players")
    gm.open("Kallisto of Tegea")
    assert [(row.title, row.note) for row in gm.find("Items", gm.page).listing.rows] == [
        ("The Moon Sickle", "Relic")
    ]
