"""The commands behind the menus, a module per menu or two."""

from importlib import import_module

# Importing a module registers its commands, so this is their order in each menu.
_ACTIONS = "campaign exchange printing safety editing going notes world space time play running players"
for _module in _ACTIONS.split():
    import_module(f"{__name__}.{_module}")
