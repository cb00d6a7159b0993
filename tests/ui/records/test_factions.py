"""Teams on Home, a faction's page, and making a record from a reference field."""

from PySide6.QtWidgets import QApplication, QLabel

from pantheon_desktop.campaign import factions
from pantheon_desktop.ui.core.bridge import HOME
from tests.helpers import add, change


def on_page(gm):
    return " ".join(label.text() for label in gm.page.findChildren(QLabel) if label.isVisible()).lower()


def go(gm, location):
    gm.window.bridge.go(location)
    gm.settle()


def test_renaming_a_team_on_home_keeps_its_members(gm):
    gm.sample("pantheon")
    go(gm, HOME)
    choir = gm.record("The Hollow Choir")
    gm.fill("Rival team", "The Last Note\n")
    assert gm.record("The Last Note").id == choir.id
    assert "the last note" in on_page(gm) and "lodovico malaspina" in on_page(gm)
    assert on_page(gm).count("3 of 3 champions standing") == 4  # in the race, and on each team's card


def test_home_counts_the_champions_who_stand(gm):
    gm.sample("pantheon")
    go(gm, HOME)
    members = factions.members(gm.campaign, gm.record("The Hollow Choir"))
    champions = [member.record for member in members if member.record.kind == "character"]
    for left, champion, fall in zip(
        (2, 1, 0), champions, ({"down": True}, {"status": "Dead"}, {"status": "Left"}), strict=True
    ):
        change(gm.campaign, champion, fall)
        gm.settle()
        assert f"{left} of 3 champions standing" in on_page(gm)
    assert "no champions yet" not in on_page(gm)


def test_home_lists_the_first_of_a_large_party_and_counts_the_rest(gm):
    campaign = gm.blank("pantheon").campaign
    for number in range(1, 16):
        add(campaign, "character", f"Hero {number}", player="Sam")
    go(gm, HOME)
    assert "hero 12" in on_page(gm) and "hero 13" not in on_page(gm) and "…and 3 more" in on_page(gm)


def test_a_factions_page_lists_those_who_name_it(gm):
    gm.sample("pantheon")
    gm.open("The Hollow Choir")
    assert [row.title for row in gm.page.members.listing.rows][:3] == ["Nereth", "Ossum", "Vashane"]
    add(gm.campaign, "character", "Zed", team="The Hollow Choir")
    gm.settle()
    assert gm.page.members.total.text() == "7 members"


def take_offer(gm, wanted):
    popup = QApplication.activePopupWidget()
    lines = popup.model().data
    at = next(at for at in range(popup.model().rowCount()) if lines(popup.model().index(at, 0)) == wanted)
    gm.click_row(popup, at)


def test_a_new_name_offers_to_make_its_record_in_a_field_and_in_a_row(gm):
    gm.sample("ionian-boar")
    gm.open("1 Selinus")
    gm.fill("Encounter", "Nest")
    take_offer(gm, "New encounter “Nest”")
    assert gm.record("1 Selinus").fields["encounter"] == gm.record("Nest").id
    gm.open("Nest")
    gm.click_row(gm.find("Opponents"), 0)
    gm.type("Harpy")
    take_offer(gm, "New creature “Harpy”")
    assert gm.record("Nest").fields["foes"] == [{"who": gm.record("Harpy").id}]


def test_broken_links_makes_the_kind_that_the_field_wants(gm):
    gm.sample("ionian-boar")
    add(gm.campaign, "scene", "Ledge", encounter="Nest")
    go(gm, "broken-links")
    gm.click("Make it an encounter")
    assert gm.record("Ledge").fields["encounter"] == gm.record("Nest").id
    assert gm.page.links == []
