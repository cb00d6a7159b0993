"""Each output is made before and after secrets are planted. It must hold no marker, and must not have changed."""

import ast
import shutil
from pathlib import Path

import pytest

import pantheon_desktop
from pantheon_desktop.audience import player_filter
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.live import for_players
from pantheon_desktop.campaign.live.texts import LiveTexts
from pantheon_desktop.campaign.world.samples import SAMPLES, create_sample
from pantheon_desktop.markup import secrets
from tests.audience import outputs
from tests.audience.outputs import FILES, WINDOWS, differences, markers_in, text_of
from tests.audience.planting import OPEN, PLACES, mark, plant, set_the_table
from tests.ui.conftest import gm, qapp_args  # noqa: F401

NO_RECORDS = ("pdf worksheet", "pdf party")  # They show none of the records that carry OPEN in their name.


@pytest.fixture(scope="module")
def states(tmp_path_factory):
    """For each sample, its file before and after. Both have one name, which an untitled campaign would show."""
    made = {}
    for sample in SAMPLES:
        before, after = (
            tmp_path_factory.mktemp(state) / "Campaign.pantheon" for state in ("before", "after")
        )
        with create_sample(before, sample) as campaign:
            set_the_table(campaign)
        with Campaign.open(shutil.copy(before, after)) as campaign:
            plant(campaign, after.parent)
        made[sample] = before, after
    return made


def files_of(output, path):
    with Campaign.open(path, write=False) as campaign:
        return output(campaign)


def window_of(output, path, driver):
    assert driver.launcher.open_path(path)
    driver.ready().window.bridge.go("record:settings")
    return output(driver)


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("name", FILES)
def test_files(states, sample, name):
    before, after = (files_of(FILES[name], path) for path in states[sample])
    assert markers_in(after) == set()
    assert differences(before, after) == []
    assert OPEN.lower() in text_of(after).lower() or name in NO_RECORDS


@pytest.mark.parametrize("name", WINDOWS)
def test_windows(states, name, gm):  # noqa: F811
    before, after = (window_of(WINDOWS[name], path, gm) for path in states["pantheon"])
    assert markers_in(after) == set()
    assert differences(before, after) == []
    assert OPEN in text_of(after)


def test_every_marker_is_really_planted(states):
    data = states["pantheon"][1].read_bytes()
    assert [place for place in PLACES.split() if mark(place).encode() not in data] == []


def test_markers_are_found_in_the_gms_own_outputs(states):
    path, wanted = (
        states["ionian-boar"][1],
        {mark(place).lower() for place in ("record", "field", "block", "row")},
    )
    assert markers_in(files_of(lambda campaign: outputs.printed("sheets", campaign, True), path)) >= wanted
    assert markers_in(files_of(lambda campaign: outputs.exported("markdown", campaign, False), path)) >= {
        *wanted,
        mark("metadata").lower(),
        mark("contents").lower(),
    }


@pytest.mark.parametrize("name", ["pdf sheets", "export html", "export csv"])
def test_the_proof_fails_when_secret_rows_get_through(states, name, monkeypatch):
    monkeypatch.setattr(player_filter, "SECRET_ROW", "overlooked")
    before, after = (files_of(FILES[name], path) for path in states["ionian-boar"])
    assert mark("row").lower() in markers_in(after)
    assert differences(before, after)


@pytest.mark.parametrize("name", ["player screen", "players' window"])
def test_the_proof_fails_when_a_window_shows_secret_blocks(states, name, gm, monkeypatch):  # noqa: F811
    monkeypatch.setattr(secrets, "secret_spans", lambda text: [])
    shown = window_of(WINDOWS[name], states["pantheon"][1], gm)
    assert mark("block").lower() in markers_in(shown)


@pytest.mark.parametrize("name", ["pdf book", "export html", "export markdown"])
def test_the_proof_fails_when_lists_and_embeds_see_the_real_campaign(states, name, monkeypatch):
    assert "Listed" in text_of(files_of(FILES[name], states["ionian-boar"][1]))
    monkeypatch.setattr(for_players, "PlayersLiveTexts", lambda campaign: LiveTexts(campaign.read))
    found = markers_in(files_of(FILES[name], states["ionian-boar"][1]))
    assert found >= {mark(place).lower() for place in ("record", "tag", "body")}


def test_whatever_filters_for_players_is_behind_one_of_these_outputs():
    """A new kind of output has to use the filter, and so fails here until it is added to outputs.py and below."""
    filters = {
        "PlayerFilter",
        "PlayerWorld",
        "player_view",
        "public_text",
        "public_words",
        "is_public",
        "without_secrets",
    }
    proved = (
        "markup/",
        "audience/",
        "printing/",
        "exchange/exports.py",
        "exchange/wiki/",
        "ui/players/",
    )
    proved += ("campaign/players/", "campaign/live/for_players.py", "campaign/play/recaps.py")
    proved += ("campaign/public_log.py", "campaign/reveal_wording.py")
    proved += ("campaign/world/relation_graph.py", "ui/relations/graph_page.py")
    # These word rows of the log as they are written, which test_things.py and test_at_the_table.py check.
    proved += ("campaign/play/things.py", "campaign/play/endings.py", "rules/sheet_numbers.py")
    for_the_gm = ("campaign/designs.py", "campaign/history/past.py")  # These only ask what players would see.
    for_the_gm += ("campaign/links.py", "campaign/undo_dependencies.py", "campaign/merging.py")
    for_the_gm += ("exchange/vault/note_text.py", "exchange/pipeline/planning/players_copy.py")
    for_the_gm += ("exchange/tables/from_text.py", "campaign/world/map_requests.py")
    for_the_gm += ("exchange/pipeline/texts/secrecy.py",)
    root, users = Path(pantheon_desktop.__file__).parent, []
    for path in root.rglob("*.py"):
        source = path.read_text("utf-8")
        imports = ast.walk(ast.parse(source)) if any(name in source for name in filters) else ()
        if any(isinstance(node, ast.alias) and node.name in filters for node in imports):
            users.append(path.relative_to(root).as_posix())
    assert [user for user in users if not user.startswith(proved + for_the_gm)] == []
