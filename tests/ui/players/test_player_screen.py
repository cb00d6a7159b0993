import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pantheon_desktop.campaign.pictures import keep_picture
from pantheon_desktop.campaign.play import aftermath, combat, rolls
from pantheon_desktop.campaign.players import reveals
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.ui.players.feature import SCREEN_CONTROLLER
from tests.audience.world import furnish, picture
from tests.helpers import add, change


def screen_of(gm):
    return SCREEN_CONTROLLER.of(gm.window).screen


def names(gm):
    return [turn.name for turn in screen_of(gm).content.order.turns]


def pixels(gm):
    gm.qtbot.waitUntil(lambda: not screen_of(gm).map.decoder.is_running)
    return screen_of(gm).grab().toImage()


def fight(gm, *combatants):
    """Each is a name, an initiative, and whether they are hidden."""
    for name, initiative, hidden in combatants:
        combat.add_without_record(gm.campaign, name, {}, RandomDice(), hidden=hidden)
        key = combat.load(gm.campaign).fight.joined
        combat.change(
            gm.campaign, key, "Set", lambda referee, c, to=initiative: referee.set_initiative(c, to)
        )


@pytest.mark.parametrize("system", ["pantheon", "freeform"])
@pytest.mark.parametrize(("place", "turns_before"), [(5, 1), (9, 3), (1, 2)])
def test_the_screen_does_not_change_on_a_hidden_turn(gm, system, place, turns_before):
    gm.blank(system).press("F7")
    fight(gm, ("A", 7, False), ("Lurker", place, True), ("B", 3, False))
    for _ in range(turns_before):
        gm.command("next_turn")
    before = pixels(gm)
    gm.command("next_turn")
    referee = combat.load(gm.campaign)
    assert referee.fight.find(referee.fight.turn).name == "Lurker"
    assert pixels(gm) == before
    gm.command("next_turn")
    assert pixels(gm) != before
    assert names(gm) == ["A", "B"]


def test_a_fight_that_a_hidden_foe_opens_looks_like_any_other(gm):
    gm.blank("freeform")
    fight(gm, ("A", 7, False), ("Lurker", 9, True), ("B", 3, False))
    gm.command("next_turn")
    gm.press("F7")
    before = screen_of(gm).content
    gm.command("next_turn")
    assert screen_of(gm).content == before
    assert (before.order.round, before.order.turns[0].acting) == (1, True)


def test_ties_break_as_the_gms_do_and_numbers_leave_no_gap(gm):
    gm.blank("freeform").press("F7")
    fight(gm, ("Zed", 4, False), ("Rat", 4, False), ("Rat", 4, True), ("Rat", 4, False), ("Abe", 4, False))
    combat.change(gm.campaign, 5, "Move", lambda referee, abe: referee.move_up(abe))
    assert [line.title for line in gm.window.combat.list.lines] == ["Zed", "Rat", "Rat 2", "Abe", "Rat 3"]
    assert names(gm) == ["Zed", "Rat 1", "Abe", "Rat 2"]
    assert [line.players_name for line in gm.window.combat.list.lines] == ["", "Rat 1", "", "", "Rat 2"]


def wolf_and_goblins(gm):
    for name, count in (("Wolf", 1), ("Goblin", 3)):
        known = gm.campaign.read.named(name)
        record = gm.record(name) if known else add(gm.campaign, "creature", name, max_hit_points=7)
        combat.add_record(gm.campaign, record.id, RandomDice(), count)
    gm.command("next_turn")


def hide(gm, key, is_hidden=True):
    combat.change(gm.campaign, key, "Hide", lambda _, who: setattr(who, "hidden", is_hidden))


def test_a_foe_has_the_gms_number_and_the_dock_says_what_players_call_each(gm):
    gm.blank("freeform").press("F7")
    wolf_and_goblins(gm)
    assert names(gm) == ["Foe 4", "Foe 1", "Foe 2", "Foe 3"]
    assert gm.combatants()[::3] == [
        "Wolf, Foe 4 to the players, their turn, 7 of 7",
        "Goblin 3, Foe 3 to the players, 7 of 7",
    ]
    gm.press("F7")
    assert gm.combatants()[3] == "Goblin 3, 7 of 7"


def test_numbers_that_players_have_seen_stay_as_foes_come_and_go(gm):
    gm.blank("freeform").press("F7")
    wolf_and_goblins(gm)
    combat.change(gm.campaign, 2, "Remove", lambda referee, who: referee.remove(who))
    hide(gm, 3)
    assert names(gm) == ["Foe 4", "Foe 3"]
    combat.add_record(gm.campaign, add(gm.campaign, "creature", "Ogre").id, RandomDice())
    hide(gm, 3, False)
    assert names(gm) == ["Foe 4", "Foe 2", "Foe 3", "Foe 5"]


def test_a_foe_hidden_while_the_screen_is_blank_leaves_no_gap(gm):
    gm.blank("freeform").press("F7")
    gm.press("F9")
    wolf_and_goblins(gm)
    hide(gm, 3)
    gm.press("F9")
    assert names(gm) == ["Foe 2", "Foe 1", "Foe 3"]


def test_leave_to_name_foes_ends_with_the_fight_though_the_screen_is_closed(gm):
    gm.blank("freeform").press("F7")
    wolf_and_goblins(gm)
    gm.command("toggle_foe_names")
    gm.press("F7")
    aftermath.end_fight(gm.campaign, "Victory")
    wolf_and_goblins(gm)
    gm.press("F7")
    assert names(gm) == ["Foe 4", "Foe 1", "Foe 2", "Foe 3"]


def test_players_see_the_listed_conditions_if_the_gm_says_so_and_no_note_of_the_gms(gm):
    gm.blank("freeform").press("F7")
    listed = [{"name": "Prone"}, {"name": "Marked %%by the duke%%"}]
    change(gm.campaign, gm.campaign.record(SETTINGS_ID), {"fights.conditions": listed})
    combat.add_record(gm.campaign, add(gm.campaign, "character", "Ann", player="P").id, RandomDice())
    wolf_and_goblins(gm)
    before = pixels(gm)
    combat.add_condition(gm.campaign, 3, "Prone", None)
    assert pixels(gm) == before
    gm.campaign.undo()
    gm.command("toggle_public_conditions")
    for name in ("Cursed", "Prone in secret"):
        combat.add_condition(gm.campaign, 2, name, None)
    assert pixels(gm) == before
    combat.add_condition(gm.campaign, 2, "prone", 3)
    combat.add_condition(gm.campaign, 1, "Marked %%by the duke%%", None)
    assert pixels(gm) != before
    remarks = {turn.name: turn.remark for turn in screen_of(gm).content.order.turns}
    assert (remarks["Foe 4"], remarks["Foe 1"]) == ("Prone", "")
    assert remarks["Ann"].endswith("Marked") and "given" not in remarks["Ann"]


def test_a_foe_who_hides_on_their_own_turn_leaves_the_screen(gm):
    gm.blank("freeform").press("F7")
    fight(gm, ("Ghost", 7, False), ("B", 3, False))
    gm.command("next_turn")
    combat.change(gm.campaign, 1, "Hide", lambda _, ghost: setattr(ghost, "hidden", True))
    assert names(gm) == ["B"]


def test_an_unshared_foe_is_named_only_when_the_gm_says_so(gm):
    gm.sample("ionian-boar").press("F7")
    for _ in range(2):
        combat.start_encounter(gm.campaign, gm.record("The fight at the Moonpool").id, RandomDice())
        assert names(gm)[4:] == ["Foe"]
        gm.command("toggle_foe_names")
        assert names(gm)[4:] == ["Arges"]
        aftermath.end_fight(gm.campaign, "Victory")


def test_only_the_heroes_rolls_are_public_unless_the_gm_shows_one(gm):
    def roll(request, result):
        loaded = rolls.load(gm.campaign, request)
        rolls.settle(gm.campaign, loaded, loaded.check.announced(result))
        return [(roll.who, roll.what, roll.result) for roll in screen_of(gm).content.rolls]

    gm.sample("ionian-boar").press("F7")
    aim = rolls.SheetRoll(gm.record("Theron").id, "aim")
    assert roll(aim, 6) == roll(rolls.FreeRoll("2d6"), 9) == [("Theron", "Aim", 6)]
    gm.command("toggle_public_rolls")
    assert roll(aim, 2) == [("Theron", "Aim", 6)]
    roll(rolls.SheetRoll(add(gm.campaign, "character", "Spy").id, "cunning"), 4)
    gm.command("show_last_roll")
    assert screen_of(gm).spoken().endswith("The GM rolled 4 Yes, if")
    assert screen_of(gm).content.rolls[0].what == ""
    gm.press("Ctrl+Z")
    assert len(screen_of(gm).content.rolls) == 1


def test_a_map_follows_its_reveals_and_one_key_blanks_it(gm):
    furnish(gm.sample("ionian-boar").campaign, (300, 200))
    gm.open("A pilot’s chart")
    gm.press("F8")
    before = pixels(gm)
    reveals.reveal_row(gm.campaign, gm.record("A pilot’s chart").id, "pins", 5)
    assert [pin.title for pin in screen_of(gm).map.shown_pins][3:] == ["Wreck", "Smugglers’ cove"]
    shown = pixels(gm)
    assert shown != before
    gm.press("F9")
    black = shown.copy()
    black.fill(Qt.GlobalColor.black)
    assert pixels(gm) == black
    QTest.keyClick(screen_of(gm), Qt.Key.Key_F9)
    assert pixels(gm) == shown
    gm.press("Ctrl+Shift+S")
    assert screen_of(gm).content.exhibit is None


def test_showing_an_unshared_record_asks_first(gm):
    gm.blank("freeform")
    add(gm.campaign, "creature", "Hag", "Old.", portrait=keep_picture(gm.campaign, picture(60, 40)))
    gm.open("Hag")
    gm.press("F8")
    assert not screen_of(gm).isVisible()
    gm.click("Show only its picture", gm.dialog)
    exhibit = screen_of(gm).content.exhibit
    assert (exhibit.title, exhibit.body, bool(exhibit.picture), gm.record("Hag").shared) == (
        "",
        "",
        True,
        False,
    )
    gm.press("F8")
    gm.click("Share and show", gm.dialog)
    assert screen_of(gm).content.exhibit.body == "Old."


def test_a_long_handout_has_pages_and_the_screen_goes_with_the_window(gm):
    gm.blank("freeform")
    add(gm.campaign, "note", "Saga", "\n\n".join(f"Verse {n}" for n in range(25)), shared=True)
    gm.open("Saga")
    gm.press("F8")
    first = pixels(gm)
    gm.press("F8")
    assert pixels(gm) != first
    assert "Saga, page 2 of 2" in SCREEN_CONTROLLER.of(gm.window).status.text()
    gm.blank("pantheon").settle()
    assert not [w for w in QApplication.topLevelWidgets() if w.windowTitle() == "Player screen"]


def test_revealing_from_the_editor_the_reading_view_and_the_list(gm):
    gm.blank("freeform")
    note = add(gm.campaign, "note", "N", shared=True)
    change(gm.campaign, note, body="😀\n\n" + "\n\n".join(f"> [!secret]\n> Fact {n}" for n in range(4)))
    gm.open("N")
    point = gm.point_of("Fact 1")
    gm.page.body.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, QPoint()))
    menu = QApplication.activePopupWidget()
    next(action for action in menu.actions() if action.text() == "Reveal this secret").trigger()
    menu.close()
    gm.command("toggle_reading")
    last = f"reveal:{gm.record('N').body.rindex('> [!secret]')}"
    assert f'href="{last}"' in gm.page.text_box.reader.toHtml()
    gm.page.text_box.reader.anchorClicked.emit(QUrl(last))
    gm.press("F6")
    gm.click_row(gm.dialog.list, 1)
    gm.press("Return")
    gm.press("Return")
    assert gm.record("N").body == "😀\n\n> [!secret]\n> Fact 0\n\nFact 1\n\nFact 2\n\nFact 3"
    assert [entry.text for entry in gm.campaign.read.log.latest()] == [
        f"They learned: Fact {n}" for n in (2, 3, 1)
    ]


def test_the_key_that_opens_the_screen_closes_it_from_the_screen_too(gm):
    gm.blank("freeform").press("F7")
    screen = screen_of(gm)
    gm.qtbot.keyClick(screen, Qt.Key.Key_F7)
    assert not screen.isVisible()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("# Mira\n\nA ranger.\n\n## Goals\n\n%%Revenge.%%\n\n## History\n\n## Notes\n", "A ranger."),
        ("# Keep out", "# Keep out"),
    ],
)
def test_a_handout_has_no_empty_headings(gm, text, shown):
    add(gm.blank("freeform").campaign, "note", "Mira", text, shared=True)
    gm.open("Mira")
    gm.press("F8")
    assert screen_of(gm).content.exhibit.body.strip() == shown


def test_a_handout_has_none_of_the_words_that_a_template_left_in_shared_pages(gm):
    form = "> [!quote] Arrival\n> Write what the party sees here.\n\n## Sights\n{}\n\n## History\n"
    campaign = gm.blank("freeform").campaign
    blanks = [add(campaign, "place", f"Town {number}", form.format("")) for number in range(5)]
    add(campaign, "note", "Ford", form.format("A heron."), shared=True)
    gm.open("Ford")
    gm.press("F8")
    assert "Write what" in screen_of(gm).content.exhibit.body  # Hidden pages change nothing that players see.
    for blank in blanks:
        change(campaign, blank, shared=True)
    gm.press("F8")
    assert screen_of(gm).content.exhibit.body.split("\n") == ["## Sights", "A heron."]
