import pytest

from pantheon_desktop.campaign.play import combat


@pytest.mark.parametrize("by_click", [False, True])
def test_the_hero_whose_turn_it_is_speaks_and_is_not_among_those_who_join_in(gm, by_click):
    gm.sample("ionian-boar").open("Ambush in the canopy")
    gm.click("Start fight")
    theron = combat.load(gm.campaign).fighting_as(gm.record("Theron").id)
    if by_click:
        gm.click_row(gm.window.combat.list, 3)
    else:
        combat.change(gm.campaign, theron.key, "Give the turn", lambda referee, hero: referee.give_turn(hero))
    gm.open("Kallisto")
    gm.command("make_plea")
    dialog = gm.dialog

    def left_out():
        return [name for at, (name, _) in enumerate(dialog.people) if dialog.others.isRowHidden(at)]

    assert dialog.who.currentText() == "Theron" and left_out() == ["Theron"]
    dialog.who.setCurrentIndex(0)
    assert left_out() == [dialog.who.currentText()] != ["Theron"]
