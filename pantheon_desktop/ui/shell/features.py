"""The program's features. Importing this registers their pages and commands, and their docks from top to bottom."""

import pantheon_desktop.ui.adventures.feature
import pantheon_desktop.ui.adventures.running.feature
import pantheon_desktop.ui.calendar.feature
import pantheon_desktop.ui.combat.feature
import pantheon_desktop.ui.contest.feature
import pantheon_desktop.ui.creation.feature
import pantheon_desktop.ui.designer.feature
import pantheon_desktop.ui.dice.feature
import pantheon_desktop.ui.exchange.feature
import pantheon_desktop.ui.files.feature
import pantheon_desktop.ui.game_sessions.feature
import pantheon_desktop.ui.gods.feature
import pantheon_desktop.ui.help.feature
import pantheon_desktop.ui.history.feature
import pantheon_desktop.ui.home.feature
import pantheon_desktop.ui.maintenance.feature
import pantheon_desktop.ui.maps.feature
import pantheon_desktop.ui.party.feature
import pantheon_desktop.ui.players.feature
import pantheon_desktop.ui.printing.feature
import pantheon_desktop.ui.records.feature
import pantheon_desktop.ui.relations.feature
import pantheon_desktop.ui.shell.file_commands
import pantheon_desktop.ui.shell.navigation_commands
import pantheon_desktop.ui.shell.players.commands  # noqa: F401
from pantheon_desktop.ui.core.commands import arrange

# The order of the menus and of the palette. Each id stands for that command and those written after it in
# its file, up to the next that is named here. So a file's first command must be named, and few others.
_COMMAND_ORDER = """
    new_campaign import_files print_sheets show_backups undo toggle_shared
    open_palette go_combat new_tab manual about toggle_favourite
    new_party house_rules toggle_divine design_sheet attach_file
    add_relation add_map_pin open_calendar add_clock record_history
    toggle_session run_adventure make_adventure continue_evening pay_goal
    focus_dice roll_skill roll_table open_log next_turn roll_initiative
    next_day until_dawn take_short_rest open_standing take_in_pencil
    turn_to_players reveal_secret make_wiki
"""
arrange(_COMMAND_ORDER.split())
