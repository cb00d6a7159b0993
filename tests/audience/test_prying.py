"""A player who clicks and types at random neither sees a secret nor harms one."""

import os
from random import Random

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.markup.links import WIKILINK
from pantheon_desktop.ui.core.commands import REGISTRY
from tests.audience.outputs import markers_in, words_in
from tests.audience.planting import MARKER, plant, set_the_table
from tests.campaign.starts import STARTS
from tests.helpers import add, change
from tests.ui.conftest import gm, qapp_args  # noqa: F401
from tests.ui.monkey import KEYS, TEXTS, any_record, open_furnished, use_mouse

ACTIONS = int(os.environ.get("MONKEY_ACTIONS", 100))
LOOK_EVERY = 25


def secrets_and_world(campaign, heroes):
    records = [campaign.settings_record, *campaign.read.records()]
    markers = {r.id: sorted(MARKER.findall(repr(r))) for r in records if r.id in heroes}
    world = [r for r in records if r.kind not in ("draft", "character")]
    # A player may rename a hero, and links follow.
    return markers | {
        (r.kind, r.id, key): WIKILINK.sub("", str(value)) for r in world for key, value in r.fields.items()
    }


@pytest.mark.parametrize("mark", ["-->", "--->", "%%", "<!--", "]]", "\n\n", "[!note]", "`", "\\"])
def test_no_name_that_a_player_gives_a_hero_ends_a_secret_that_links_to_them(campaign, mark):
    hero = add(campaign, "character", "Wren", shared=True, player="Ines")
    secrets = "%%[[Wren]] Zqx%% <!-- [[Wren]] Zqx -->\n\n> [!secret] [[Wren]] Zqx\n> [[Wren]] Zqx"
    note = add(campaign, "note", "Gossip", f"Known. {secrets}", shared=True)
    change(campaign, hero, name=f"Wren {mark} Tolliver")
    assert PlayerFilter(campaign.read).record(campaign.record(note.id)).body.strip() == "Known."


@pytest.mark.parametrize("sample", STARTS)
def test_a_prying_player(gm, sample, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    random = Random(f"{sample} {os.environ.get('MONKEY_SEED', 0)}")
    real = open_furnished(gm, sample, random.random()).campaign
    if real.session_id:
        game_sessions.end(real, real.session_id)
    set_the_table(real)
    plant(real, tmp_path)
    heroes = [hero.id for hero in real.read.summaries(["party"]) if hero.shared]
    before = secrets_and_world(real, heroes)
    gm.press("F12")
    gm.window.menuBar().setEnabled(False)  # Its commands are run below.
    commands = [key for key in REGISTRY if gm.window.offers(key)]
    for step in range(ACTIONS):
        popup, choice = QApplication.activePopupWidget(), random.random()
        top = popup or QApplication.activeWindow() or gm.window
        if choice < 0.1 and top is gm.window:
            gm.command(random.choice(commands))
        elif choice < 0.2 and top is gm.window:
            gm.window.bridge.go(
                random.choice(
                    [
                        f"record:{random.choice(heroes)}",
                        any_record(real, random),
                        any_record(gm.campaign, random),
                    ]
                )
            )
        elif choice < 0.65:
            use_mouse(top, random)
        elif choice < 0.85 or not QApplication.focusWidget():
            gm.press(random.choice(KEYS))
        else:
            gm.type(random.choice(TEXTS))
        gm.settle()
        if step % LOOK_EVERY == 0:
            assert secrets_and_world(real, heroes) == before, real.next_undo()
            assert markers_in({"window": words_in(gm.window)}) == set()
    while popup := QApplication.activePopupWidget():
        popup.close()
    assert secrets_and_world(real, heroes) == before
