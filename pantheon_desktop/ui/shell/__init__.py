"""The program's windows, tabs, menus and navigator, which bring the features together."""
