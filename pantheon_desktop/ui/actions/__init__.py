"""The commands behind the menus, a module per menu or two."""

from importlib import import_module

# Importing a module registers its commands, so this is their order in each menu.
_ACTIONS = """shell.file_commands exchange.commands printing.commands maintenance.commands records.commands
    shell.navigation_commands records.note_commands creation.commands maps.commands calendar.commands
    combat.commands game_sessions.commands players.commands"""
for _module in _ACTIONS.split():
    import_module(f"pantheon_desktop.ui.{_module}")
