"""A Mac's menus and keys, tested as data on any system, and the keys for laptops."""

import re
from collections import Counter

import pytest
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from pantheon_desktop.ui.core.commands import MENUS, REGISTRY
from pantheon_desktop.ui.kit import keys
from pantheon_desktop.ui.kit.row_list import RowList
from pantheon_desktop.ui.players.feature import SCREEN_CONTROLLER
from pantheon_desktop.ui.shell import features  # noqa: F401
from pantheon_desktop.ui.shell.players.window import PlayersWindow

# As Qt writes them: Ctrl is Command, and Meta is Control.
TAKEN_BY_MACOS = """Ctrl+H Ctrl+Alt+H Ctrl+M Ctrl+Alt+M Ctrl+Q Ctrl+Shift+Q Ctrl+Meta+Q Ctrl+Space Ctrl+Shift+Space
    Ctrl+Alt+Space Ctrl+Meta+Space Meta+Space Ctrl+Tab Ctrl+Shift+Tab Ctrl+` Ctrl+Shift+` Ctrl+Shift+3 Ctrl+Shift+4
    Ctrl+Shift+5 Ctrl+Shift+6 Ctrl+Alt+D Ctrl+Alt+Esc Ctrl+Meta+F Ctrl+, Ctrl+. Ctrl+? Meta+Left Meta+Right Meta+Up
    Meta+Down F11"""
TAKEN_BY_TYPING_ON_A_MAC = """Alt+Left Alt+Right Alt+Up Alt+Down Ctrl+Left Ctrl+Right Ctrl+Up Ctrl+Down Alt+Backspace
    Ctrl+Backspace Ctrl+A Ctrl+B Ctrl+C Ctrl+I Ctrl+V Ctrl+X"""


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(keys, "IS_MAC", True)
    # Qt's table of standard keys is the real system's.
    monkeypatch.setattr(QKeySequence, "keyBindings", lambda _: [])


def key_map(on_mac):
    return [(QKeySequence(key).toString(), c.id) for c in REGISTRY.values() for key in c.listed_keys(on_mac)]


@pytest.mark.parametrize("on_mac", [False, True])
def test_no_key_has_two_commands_and_none_needs_a_function_key(on_mac):
    counts = Counter(key for key, _ in key_map(on_mac))
    assert "" not in counts and [key for key, count in counts.items() if count > 1] == []
    for command in REGISTRY.values():
        if listed := command.listed_keys(on_mac):
            on_a_laptop = [key for key in listed if not re.search(r"F\d", key)]
            assert on_a_laptop, command.id
            if on_mac:
                assert listed[0] == on_a_laptop[0] and not re.search("Home|End|Pg|Del", listed[0]), command.id
            else:  # Ctrl+Alt is AltGr, which types letters.
                assert not any("Ctrl+Alt" in key for key in listed), command.id


def test_a_mac_keeps_the_keys_of_the_system_and_of_typing():
    taken = {QKeySequence(key).toString() for key in f"{TAKEN_BY_MACOS} {TAKEN_BY_TYPING_ON_A_MAC}".split()}
    assert [pair for pair in key_map(True) if pair[0] in taken] == [("Ctrl+Q", "quit_program")]


def test_a_mac_has_full_menus_before_any_is_opened(gm, mac):
    bar = gm.blank("pantheon").window.menuBar()
    assert [item.text() for item in bar.actions()] == [f"&{name}" for name in MENUS]
    items = [item for menu in bar.findChildren(QMenu) for item in menu.actions() if not item.isSeparator()]
    assert {item.data() for item in items if item.data()} == set(REGISTRY)
    roles = {item.data(): item.menuRole() for item in items if item.menuRole() != QAction.MenuRole.NoRole}
    assert roles == {"about": QAction.MenuRole.AboutRole, "quit_program": QAction.MenuRole.QuitRole}


def test_other_systems_fill_a_menu_only_when_it_opens(gm, monkeypatch):
    monkeypatch.setattr(keys, "IS_MAC", False)
    assert all(menu.isEmpty() for menu in gm.blank("pantheon").window.menuBar().findChildren(QMenu))


def test_option_and_an_arrow_stay_on_the_page(gm, mac):
    gm.sample("ionian-boar")
    home = gm.window.tabs.location
    gm.press("Ctrl+N")
    note = gm.window.tabs.location
    gm.write("two words")
    gm.press("Alt+Left")
    assert gm.window.tabs.location == note != home
    gm.press("Ctrl+[")
    assert gm.window.tabs.location == home


@pytest.mark.parametrize("on_mac", [False, True])
def test_backspace_removes_a_pin_only_on_a_mac_and_ctrl_i_changes_it(gm, monkeypatch, on_mac):
    monkeypatch.setattr(keys, "IS_MAC", on_mac)
    page = gm.sample("ionian-boar").open("Map of Ion")
    pins = next(view for view in page.findChildren(RowList) if view.isVisible())
    before = len(gm.record("Map of Ion").fields["pins"])
    pins.setFocus()
    gm.press("Down")
    gm.press("Ctrl+I")
    assert gm.dialog.windowTitle() == "Change the pin"
    gm.press("Esc")
    pins.setFocus()
    gm.press("Backspace")
    assert len(gm.record("Map of Ion").fields["pins"]) == (before - 1 if on_mac else before)


def test_the_laptop_keys_hide_secrets_over_a_dialog_too(gm):
    gm.sample("ionian-boar").press("Ctrl+7")
    screen = SCREEN_CONTROLLER.of(gm.window).screen
    gm.command("quick_note")
    gm.type("9l")
    assert not screen.is_blank and not isinstance(gm.window, PlayersWindow)
    gm.press("Ctrl+9")
    assert screen.is_blank
    gm.press("Ctrl+L")
    assert isinstance(gm.window, PlayersWindow)
    gm.press("Ctrl+Shift+J")
    assert not isinstance(gm.window, PlayersWindow)


def test_hints_are_spelled_as_a_mac_spells_them(gm, mac):
    assert keys.in_local_spelling("Ctrl+Shift+Z, Alt+Up or Ctrl+click.") == "⇧⌘Z, ⌥↑ or ⌘-click."
    assert REGISTRY["turn_to_players"].shown_keys == "⌘L"
    gm.blank("pantheon").command("first_evening")
    assert "⌘Z takes a change back" in gm.page.text.toPlainText()


def test_a_campaign_that_is_handed_over_under_another_name_is_not_opened_twice(gm, tmp_path):
    window = gm.blank("pantheon").window
    (other_name := tmp_path / "BLANK.pantheon").hardlink_to(gm.campaign.path)
    gm.launcher.open_unless_shown(other_name)
    assert gm.window is window and window.isVisible()


def test_quit_in_a_window_on_the_past_quits_the_program(gm):
    gm.sample("ionian-boar").click("Start session")
    gm.dialog.submit()
    gm.settle()
    gm.click("End session")
    gm.window.open_past(gm.campaign.read.summaries(["session"])[0].id).run_command("quit_program")
    assert not gm.window.isVisible()
