"""In each game: make an adventure, print its pack, and run it to its recap from one page."""

import pytest
from PySide6.QtWidgets import QDialog

from pantheon_desktop.campaign.play import adventures
from pantheon_desktop.markup.links import find_links, plain_words
from tests.helpers import add, text_of


def a_party_in(gm, game):
    if game != "other":
        gm.sample({"agon": "ionian-boar", "pantheon": "pantheon"}[game])
        return
    gm.blank("freeform")
    for name, bonus in (("Ash", 1), ("Brine", 4)):
        add(
            gm.campaign,
            "character",
            name,
            player="P",
            rolls=[{"name": "Notice", "dice": f"1d20+{bonus}", "for": "Test"}],
        )


def printed_pack(gm):
    gm.choose("At the table", "Print tonight’s pack")
    gm.qtbot.waitUntil(lambda: gm.dialog.printed is not None, timeout=60_000)
    words = text_of(gm.dialog.printed.pdf)
    for copy in range(gm.dialog.copy.count()):
        gm.dialog.copy.setCurrentIndex(copy)
        if "player" in gm.dialog.copy.currentText().lower():
            break
    else:
        raise AssertionError("There is no players’ copy.")
    gm.qtbot.waitUntil(lambda: gm.dialog.printed is not None, timeout=60_000)
    assert gm.page.adventure.title not in text_of(gm.dialog.printed.pdf)
    gm.click("Close", gm.dialog)
    return words


def roll_a_skill(gm):
    gm.press("F5")
    gm.type(gm.page.party.picker.list.current.code + "\n\n")
    assert gm.campaign.read.log.latest(1)[0].topic == "roll"


def fight(gm):
    gm.click("Start fight", gm.page)
    if not gm.window.combat.referee.fight.round:
        gm.click("Start", gm.window.combat)
    gm.command("end_fight")
    gm.click("They flee", gm.dialog)
    gm.fill("Other things taken", "A dented horn", gm.dialog)
    gm.click("End the fight", gm.dialog)


@pytest.mark.parametrize("game", ["agon", "pantheon", "other"])
def test_an_adventure_is_made_printed_and_run_to_its_recap(gm, game):
    a_party_in(gm, game)
    gm.command("make_adventure")
    gm.find("Seed").setValue(7)
    gm.click("Add this adventure")
    gm.press("Ctrl+Shift+A")
    page, visited = gm.page, []
    gm.window.tabs.moved.connect(visited.append)
    adventure, scenes = page.adventure, page.scenes
    assert adventure.name not in ("The Ionian Boar", "The Drowned Bell") and len(scenes) > 2
    pack = printed_pack(gm)
    assert all(scene.title in pack for scene in scenes)

    for at, scene in enumerate(scenes):
        gm.click("Next scene" if at else "Play this scene")
        assert page.title.text() == scene.title and page.text.widget().width() <= page.text.viewport().width()
        roll_a_skill(gm)
        if page.fight.isVisible():
            fight(gm)
    clue, goal = (plain_words(adventure.fields[key][0]["name"]) for key in ("clues", "goals"))
    gm.click(clue)
    gm.click(goal)
    gm.click("Pay", gm.dialog)
    gm.click("Finish…")
    gm.click("Finish", gm.dialog)
    session = gm.campaign.session_id
    gm.click("End the evening")
    for turn in [dialog for dialog in gm.window.findChildren(QDialog) if dialog.isVisible()]:
        turn.reject()  # A world's turn is offered now.

    assert not visited and gm.window.size().toTuple() == (1280, 690)
    assert gm.campaign.record(adventure.id).fields["progress"] == adventures.FINISHED
    story = page.text.reader.toPlainText()
    headings = [f"\n{scene.title}\n" for scene in scenes]
    assert sorted(headings, key=story.index) == headings
    gm.click("Read the players’")
    theirs = page.text.reader.toPlainText()
    assert all(
        words in story and words in theirs for words in (clue, goal, "put them to flight", "a dented horn")
    )
    assert not any(heading in theirs for heading in headings)
    links = find_links(gm.campaign.record(session).body)
    assert all(gm.campaign.read.resolve(link).shared for link in links)
