"""Work that must not hold up the window. Both kinds begin with `task.start(on_done, function, *arguments)`.

Use a `ProcessTask` for work in Python, which on a thread would starve the window. Use a `ThreadTask` for work
that SQLite, Pillow or Qt does without the interpreter's lock.
"""
