import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pantheon_desktop.campaign.play import game_sessions, ledgers
from pantheon_desktop.ui.records.footer import MentionsFooter
from pantheon_desktop.ui.shell.window import MainWindow
from tests.helpers import add, change


def test_a_version_is_read_and_restored_from_a_records_history(gm):
    gm.blank("pantheon")
    ion = add(gm.campaign, "nation", "Ion", "A <b>poor</b> land", wealth=1)
    change(gm.campaign, ion, {"wealth": 5}, body="A <b>rich</b> land")
    gm.open("Ion")
    gm.click("Over time")
    dialog = gm.dialog
    assert dialog.chart.history.lines == {"Wealth": [1, 5]}
    assert "1 → 5" in dialog.view.text.toPlainText() and "<b>poorrich</b>" in dialog.view.text.toPlainText()
    gm.click_row(dialog.view.list, 1)
    gm.click("Restore this version", dialog)
    assert gm.record("Ion") == ion


def test_the_past_opens_beside_today_and_cannot_be_changed(gm):
    gm.sample("ionian-boar")
    hero = gm.record("Theron")
    game_sessions.end(gm.campaign, game_sessions.start(gm.campaign, None, []).id)
    ledgers.award(gm.campaign, [hero.id], "glory", 7, "Deeds")
    gm.open("Theron")
    gm.command("choose_past")
    gm.click("Open", gm.dialog)
    (past,) = gm.window.findChildren(MainWindow)
    assert past.windowTitle().startswith("As of Game session 1")
    past.bridge.go(f"record:{hero.id}")
    QTest.qWait(60)
    assert not past.tabs.page.binding.record.fields.get("glory") and past.tabs.page.name.isReadOnly()
    past.run_command("trash")
    assert "reading only" in past.banner.message.text()
    gm.click("What changed since", past)
    assert gm.page.view.rows.rows == [("Theron", "Changed hero")]
    assert not [w for w in QApplication.topLevelWidgets() if w.isVisible() and w is not gm.window]


def test_a_page_that_is_half_built_when_its_window_closes_does_no_more(gm):
    gm.sample("ionian-boar")
    window = gm.window
    window.bridge.go(f"record:{gm.record('Theron').id}")
    window.repaint()
    assert window.tabs.page._build_steps and window.close()
    QTest.qWait(60)  # A read of the closed campaign would fail the test.


@pytest.mark.parametrize("keep", [False, True])
def test_a_version_that_would_tell_players_more_says_so(gm, keep):
    gm.blank("pantheon")
    change(gm.campaign, add(gm.campaign, "note", "Ion", "A traitor"), body="A friend", shared=True)
    gm.open("Ion")
    gm.command("record_history")
    gm.click_row(gm.dialog.view.list, 1)
    assert "hides the record" in gm.dialog.warning.text()
    if keep:
        gm.click("Keep it shared all the same", gm.dialog)
    gm.click("Restore this version", gm.dialog)
    assert (gm.record("Ion").body, gm.record("Ion").shared) == ("A traitor", keep)


def test_a_record_in_the_past_lists_what_mentioned_it_then(gm):
    campaign = gm.blank("pantheon").campaign
    place, note = add(campaign, "place", "Ion"), add(campaign, "note", "Voyage", "They sailed to [[Ion]].")
    session = game_sessions.start(campaign, None, [])
    game_sessions.end(campaign, session.id)
    change(campaign, note, body="They stayed at home.")
    past = gm.window.open_past(session.id)
    past.bridge.go(f"record:{place.id}")
    gm.qtbot.waitUntil(lambda: bool(past.tabs.page.findChild(MentionsFooter)))
    footer = past.tabs.page.findChild(MentionsFooter)
    gm.qtbot.waitUntil(lambda: footer.isVisible() and "They sailed to Ion." in footer.links.text())
