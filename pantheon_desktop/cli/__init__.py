"""The `pantheon` command."""

# Each command's module, which is imported only when it runs.
COMMANDS = {
    **dict.fromkeys(("new", "list", "show", "add", "edit", "undo", "redo", "search"), "records"),
    **dict.fromkeys(("check", "backup", "restore", "salvage"), "check"),
    "pdf": "pdf",
    "date": "date",
    **dict.fromkeys(("import", "export"), "exchange"),
    "generate": "generate",
    **dict.fromkeys(("roll", "odds"), "dice"),
}
