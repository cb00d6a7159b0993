"""The commands behind the menus, a module per menu or two."""
