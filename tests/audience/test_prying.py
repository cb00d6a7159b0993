"""A player who clicks and types at random neither sees a secret nor harms one."""

import os
from random import Random

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from pantheon_desktop.ui.core.commands import REGISTRY
from tests.audience.outputs import markers_in, words_in
from tests.audience.planting import MARKER, plant, set_the_table
from tests.campaign.starts import STARTS
from tests.ui.conftest import gm, qapp_args  # noqa: F401
from tests.ui.monkey import KEYS, TEXTS, any_record, open_furnished, use_mouse

ACTIONS = int(os.environ.get("MONKEY_ACTIONS", 100))
LOOK_EVERY = 25


def secrets_and_world(campaign, heroes):
    records = [campaign.settings_record, *campaign.read.records()]
    markers = {r.id: sorted(MARKER.findall(repr(r))) for r in records if r.id in heroes}
    return markers, {r.id: r.fields for r in records if r.kind not in ("draft", "character")}


@pytest.mark.parametrize("sample", STARTS)
def test_a_prying_player(gm, sample, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    random = Random(f"{sample} {os.environ.get('MONKEY_SEED', 0)}")
    set_the_table(real := open_furnished(gm, sample, random.random()).campaign)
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
            assert markers_in({"window": words_in(gm.window)}) == set()
    while popup := QApplication.activePopupWidget():
        popup.close()
    assert secrets_and_world(real, heroes) == before
