"""A game that is registered by one call gets all that the built-in ones do, in the real window."""

import pytest
from click.testing import CliRunner
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFileDialog

from pantheon_desktop.cli.dice import game_odds_command
from tests.helpers import add, printed, text_of


@pytest.fixture
def lit(lantern, gm):
    gm.launcher.welcome()
    gm.click("New campaign")
    gm.type("Dusk")
    gm.click("Lantern", gm.dialog)
    gm.click("Create", gm.dialog)
    assert gm.ready().campaign.system_id == "lantern"
    return gm


def prepare_fight(gm):
    add(gm.campaign, "character", "Tamsin", player="P", nerve=4)
    shade = add(gm.campaign, "creature", "Shade", nerve=0)
    add(gm.campaign, "encounter", "The stair", foes=[{"who": shade.id, "count": 1}])
    return gm.open("The stair")


def test_a_hero_is_made_step_by_step_and_rolls_from_the_sheet(lit):
    lit.press("Ctrl+G")
    lit.click("Roll the rest")
    lit.click("Finish")
    (hero,) = lit.campaign.read.records(["party"])
    assert hero.sheet == "lantern-character" and hero.name and hero.fields["nerve"] in (2, 3)
    assert hero.fields["calling"] in ("Chandler", "Glazier", "Sweep")
    rating = lit.find("Nerve", lit.page)
    lit.click(rating, at=QPoint(rating.width() - 10, 12))
    dice = lit.window.dice
    assert dice.loaded.check.dice_label == f"{hero.fields['nerve']} + d8"
    lit.type("7\n")
    assert dice.result.outcome.words == "Bright"


def test_a_fight_is_played_in_the_dock(lit):
    prepare_fight(lit)
    lit.click("Start fight")
    for _ in range(6):
        if not lit.window.combat.referee.is_decided():
            lit.type("9\n" if lit.window.dice.loaded.actor.name == "Tamsin" else "1\n")
    assert lit.window.combat.referee.is_decided()
    assert (lit.record("Tamsin").fields["wick"], lit.record("Shade").fields["wick"]) == (3, 0)


def test_a_fight_is_forecast_in_another_process(lit):
    page = prepare_fight(lit)
    lit.click("Forecast")
    lit.qtbot.waitUntil(page.results.isVisible, timeout=30_000)
    endings = {bar.label: bar.chance for bar in page.endings.bars}
    assert 0.9 < endings["Victory"] < 1


def test_the_party_is_printed_from_the_window(lit, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "Out.pdf"), ""))
    add(lit.campaign, "character", "Tamsin", player="P", calling="Glazier")
    lit.command("print_party")
    lit.qtbot.waitUntil(lambda: lit.dialog.printed is not None, timeout=60_000)
    lit.click("Save PDF…", lit.dialog)
    text = text_of((tmp_path / "Out.pdf").read_bytes())
    assert "Tamsin" in text and "Glazier" in text and "burn a wick" in text


@pytest.mark.parametrize(
    ("layout", "words"),
    [
        ("worksheet", ["Making a lamplighter", "Chandler", "Roll a d2 and add 1."]),
        ("screen", ["The rules of Lantern", "Target: 7", "25 38 50 63"]),
        ("primer", ["Lantern", "reach the target"]),
    ],
)
def test_its_own_pages_print(lit, layout, words):
    text = text_of(printed(lit.campaign, layout=layout).pdf)
    assert [word for word in words if word not in text] == []


def test_its_odds_become_a_command(lantern):
    command = game_odds_command(*lantern.odds_commands())
    assert CliRunner().invoke(command, ["2"]).output.split() == ["bright", "50.00%", "1/2"]
