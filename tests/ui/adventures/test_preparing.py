"""Making, writing and tuning an adventure, in the window."""

import pytest
from PySide6.QtCore import QPoint

from pantheon_desktop.campaign.contest import race
from pantheon_desktop.campaign.play import adventures
from pantheon_desktop.ui.kit import paint
from tests.helpers import add


@pytest.mark.parametrize("game", ["agon-d6", "pantheon", "freeform"])
def test_an_adventure_is_locked_rerolled_and_added_as_one_step(gm, game):
    gm.blank(game).command("make_adventure")
    page, before = gm.page, len(gm.campaign.read.records())
    key = "plot" if game == "pantheon" else "quest"
    gm.fill(f"Name of {key}", "My Own Title")
    others = dict(page.parts)
    gm.click("Reroll unlocked")
    assert page.parts[key].name == "My Own Title" and page.parts != others
    gm.click("Add this adventure")
    assert gm.page.binding.record.name == "My Own Title"
    assert len(adventures.scenes(gm.campaign, gm.page.binding.record.id)) == 5
    gm.command("undo")
    assert len(gm.campaign.read.records()) == before


def test_a_scheme_opens_as_the_plot_that_foils_it(gm):
    gm.sample("pantheon")
    champion = race.schemes(gm.campaign)[-1].champion
    gm.window.bridge.go(f"make-adventure:{champion.id}")
    gm.settle()
    gm.click("Reroll unlocked")
    gm.click("Add this adventure")
    assert gm.page.binding.record.fields["foils"] == champion.id


def enter(gm, name, text):
    gm.click(name)
    gm.type(text)
    gm.press("Return")


def test_scenes_cast_and_foes_are_typed_on_the_adventures_page_and_the_fight_is_tuned(gm):
    page = gm.sample("ionian-boar").open("The Ionian Boar")
    enter(gm, "Add a scene", "The voyage home")
    enter(gm, "Add to the cast", "Nauplios: to wreck the ship")
    enter(gm, "Add to the cast", "poseidon")
    enter(gm, "Add opponents", "2 wreckers")
    assert gm.page is page
    scene = adventures.scenes(gm.campaign, page.binding.record.id)[-1]
    assert scene.fields["cast"] == [
        {"who": gm.record("Nauplios").id, "wants": "to wreck the ship"},
        {"who": gm.record("Poseidon").id},
    ]
    encounter, forecast = scene.fields["encounter"], page.scene_editor.forecast
    assert gm.campaign.record(encounter).fields["foes"] == [{"who": gm.record("Wreckers").id, "count": 2}]
    gm.qtbot.waitUntil(lambda: forecast.verdict.text().startswith("Easy:"), timeout=30_000)
    gm.click("Deadly")
    gm.qtbot.waitUntil(lambda: forecast.verdict.text().startswith("Deadly:"), timeout=60_000)
    assert gm.campaign.record(encounter).fields["foes"][0]["count"] > 2
    gm.command("undo")
    assert gm.campaign.record(encounter).fields["foes"][0]["count"] == 2


def test_a_complication_a_stranger_and_a_treasure_are_rolled_alone(gm):
    gm.blank("agon-d6").command("roll_stranger")
    assert "Armed with" in gm.page.binding.record.body
    gm.command("roll_treasure")
    assert gm.page.binding.record.fields["type"] == "Treasure"
    gm.command("roll_complication")
    assert gm.campaign.rules.row("adventures.complications", gm.dialog.outcome.text())


def test_a_scene_that_is_added_or_opened_comes_into_sight(gm):
    add(gm.blank("agon-d6").campaign, "adventure", "Quest")
    page = gm.open("Quest")
    viewport = page.scroll_area.viewport()
    for name in ("Road", "Cave", "Shore"):
        page.scroll_area.verticalScrollBar().setValue(9999)
        gm.fill("Add a scene", f"{name}\n")
        for part in (gm.find(f"Write {name}"), page.scene_editor, page.new_scene):
            assert 0 <= part.mapTo(viewport, QPoint()).y() <= viewport.height() - part.height()


def test_no_column_is_too_narrow_for_its_title(gm):
    add(gm.blank("agon-d6").campaign, "adventure", "Quest", clues=[{"name": "Oil"}])
    clues = gm.find("Clues", gm.open("Quest"))
    assert clues.columnWidth(4) > paint.metrics("small").horizontalAdvance("Heard") + 4
    assert clues.horizontalHeader().length() <= clues.width()


def test_the_line_for_the_next_scene_stays_in_sight_on_a_small_screen(gm):
    gm.blank("agon-d6").window.resize(1280, 690)
    add(gm.campaign, "adventure", "Quest")
    entry = gm.open("Quest").new_scene
    for name in ("The quay", "The cliff"):
        enter(gm, "Add a scene", name)
        assert entry.visibleRegion().boundingRect() == entry.rect()


@pytest.mark.parametrize(
    ("keys", "truth"), [(["Return"], "False"), (["Tab"], "False"), (["Esc", "Return"], "F")]
)
def test_a_begun_choice_is_completed_unless_the_list_is_closed_first(gm, keys, truth):
    add(gm.blank("agon-d6").campaign, "adventure", "Quest", rumours=[{"name": "It flies"}])
    gm.click_row(gm.find("Rumours", gm.open("Quest")), 0, 2)
    gm.type("F")
    for key in keys:
        gm.press(key)
    assert gm.record("Quest").fields["rumours"][0]["truth"] == truth


@pytest.mark.parametrize("has_heroes", [False, True])
def test_a_ways_roll_suggests_skills(gm, has_heroes):
    add(gm.blank("agon-d6").campaign, "scene", "Quay", ways=[{"name": "Talk"}])
    if has_heroes:
        add(gm.campaign, "character", "Ianthe", player="Sam")
    gm.click_row(gm.find("Ways through", gm.open("Quay")), 0, 1)
    gm.type("ora")
    for key in ("Down", "Return", "Return"):
        gm.press(key)
    assert gm.record("Quay").fields["ways"][0]["test"] == "Orate"


@pytest.mark.parametrize("key", ["Return", "Tab"])
def test_a_begun_choice_is_completed_in_a_sheets_header(gm, key):
    add(gm.blank("agon-d6").campaign, "place", "Delos")
    gm.fill("Type", "isl", gm.open("Delos"))
    gm.press(key)
    assert gm.record("Delos").fields["type"] == "Island"
