"""The main job, from the welcome page to the next evening."""

from PySide6.QtCore import QPoint
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo
from PySide6.QtWidgets import QFileDialog, QLabel

from pantheon_desktop.ui.game_sessions.footer import AppearancesFooter
from tests.helpers import pages_of
from tests.ui.printing.test_printing import pretends_a_printer


def test_a_whole_evening_with_the_ionian_boar(gm, tmp_path, monkeypatch):
    gm.launcher.welcome()
    gm.click("The Ionian Boar")
    gm.ready()
    assert gm.campaign.path.parent == tmp_path / "Documents" and gm.page.name.text() == "Start here"

    gm.click(gm.page.body.viewport(), at=gm.point_of("Kallisto of Tegea"))
    gm.fill("Player", "Second seat\n")
    music = gm.find("Music")
    gm.click(music, at=QPoint(music.width() - 50 - 14 * 2 - 7, 12))  # the fourth of six pips
    gm.click_row(gm.find("Gear"), 3)
    gm.type("Squid lamp\n")

    gm.navigate("Nations")
    gm.navigate("The Commonwealth of Ion")
    gm.find("Wealth").setFocus()
    gm.type("6")

    gm.press("Ctrl+N")
    gm.type("Recap\n")
    gm.write("They met [[Arg\n at dusk.")

    gm.press("Ctrl+K")
    gm.type("fight at the moon\n")
    gm.click("Start fight")
    gm.type("7\n4\n")
    assert gm.combatants()[1:3] == ["Lykon the Quiet, Serious, Acted", "Melanthe, their turn"]
    assert gm.combatants()[4] == "Arges, Fearsome, Savage, Relentless, 4 of 6"

    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "party"), ""))
    gm.press("Ctrl+Shift+P")
    gm.qtbot.waitUntil(lambda: gm.dialog.printed is not None, timeout=30_000)
    gm.click("Save PDF…", gm.dialog)
    kallisto, *others = pages_of((tmp_path / "party.pdf").read_bytes())
    assert len(others) == 3 and "Her brother" not in kallisto
    assert all(
        words in kallisto
        for words in (
            "Kallisto of Tegea",
            "Second seat",
            "Squid lamp",
            "Music sing, play, soothe 4",
            "Player copy",
        )
    )
    gm.click("Close", gm.dialog)

    fight = gm.combatants()
    gm.window.docks["Log"].hide()
    gm.restart()
    assert gm.combatants() == fight and gm.page.name.text() == "The fight at the Moonpool"
    assert gm.window.docks["Log"].isHidden()
    assert gm.open("Recap").body.source() == "They met [[Arges]] at dusk."
    gm.open("The Commonwealth of Ion")
    assert gm.find("Wealth").number == 6
    assert [badge.text for badge in gm.open("Lykon").badges.badges] == ["Wounded −2"]


@pretends_a_printer
def test_the_system_printer_gets_every_ticked_page_and_the_dialog_names_what_is_left_out(
    gm, tmp_path, monkeypatch
):
    def to_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "spool.pdf"))
        return 1

    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Study"])
    monkeypatch.setattr(QPrintDialog, "exec", to_file)
    gm.sample("ionian-boar").navigate("Nations")
    gm.click("Print")
    dialog = gm.dialog
    gm.qtbot.waitUntil(lambda: dialog.printed is not None, timeout=30_000)
    assert "not shared: The Treetop Clans" in dialog.notices.text() and dialog.printed.pages == 1
    gm.tick(gm.row_named(dialog.choice, "The Treetop Clans"))
    gm.qtbot.waitUntil(lambda: dialog.printed is not None, timeout=30_000)
    assert "ticked them: The Treetop Clans" in dialog.notices.text()
    assert "left out of: The Commonwealth of Ion" in dialog.notices.text()
    dialog.copy.setCurrentIndex(1)
    assert not dialog.ok.isEnabled()
    gm.qtbot.waitUntil(lambda: dialog.printed is not None, timeout=30_000)
    assert "treasury will be empty" in pages_of(dialog.printed.pdf)[0]
    gm.click("Print…", dialog)
    assert len(pages_of((tmp_path / "spool.pdf").read_bytes())) == 2


def test_the_ionian_boar_from_arrival_to_glory(gm):
    def fight(*results):
        gm.click("Start fight", gm.page)
        gm.type("".join(f"{result}\n" for result in results))
        gm.command("end_fight")
        gm.press("Return")

    def next_scene():
        gm.click("Played")
        gm.click("Later →")

    gm.sample("ionian-boar").click("Start session")
    gm.tick(gm.dialog.present.model().index(1, 0), False)  # Lykon's player is away.
    gm.press("Return")
    gm.open("The Ionian Boar")
    gm.click_row(gm.find("Rumours"), 0, 3)
    gm.open("1 Selinus")
    next_scene()
    fight(8, 4)
    next_scene()
    fight(7, 5, 8, 8, 7, 8)
    gm.press("F4")
    gm.type("Theron kept the eye\n")
    next_scene()
    assert gm.page.advice.text() == ""
    gm.click("Played")
    gm.click("Adventure")
    for _ in range(3):
        gm.click("Pay a goal…")
        gm.click("Pay", gm.dialog)
    gm.click("Finish…")
    gm.click("Finish", gm.dialog)
    gm.click("End session")

    heroes = [gm.record(name).fields for name in ("Kallisto", "Lykon")]
    assert [(hero["glory"], hero["legend"]) for hero in heroes] == [(9, 11), (0, 10)]
    recap = gm.page.body.source()
    assert all(
        words in recap
        for words in (
            "Spears bend on the boar",
            "Achieved: Kill the cyclops",
            "and won after",
            "[[Theron]]: Glory +9, Legend +1 each",
        )
    )
    assert "Lykon" not in recap and "Theron kept the eye" in gm.record("Game session 1").fields["notes"]
    gm.click_row(gm.page.log, 0)
    gm.click("Correct…")
    gm.fill("What happened", "They heard of the boar\n", gm.dialog)
    assert (gm.page.entries[0].text, gm.page.entries[0].shared) == ("They heard of the boar", False)

    gm.open("Arges")
    gm.qtbot.waitUntil(lambda: "Game session 1" in gm.page.findChild(AppearancesFooter).links.text())
    gm.restart().navigate("Home")
    home = " ".join(label.text() for label in gm.page.findChildren(QLabel) if label.isVisible())
    assert all(
        words in home for words in ("Last time", "1 Selinus", "Wounded −1", "Fate 0 of 11", "A silver bow")
    )


def test_ticking_a_goal_or_choosing_finished_leads_to_the_rewards(gm):
    gm.sample("ionian-boar").open("The Ionian Boar")
    gm.click_row(gm.find("Goals"), 1, 3)
    gm.click("Pay", gm.dialog)
    gm.fill("Progress", "Finished\n")
    gm.click("Finish", gm.dialog)
    assert [gm.record("Theron").fields[key] for key in ("glory", "legend")] == [2, 11]
