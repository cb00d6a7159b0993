"""The window."""

import builtins
from importlib import import_module

# PySide6 hooks `import`, and reads the source of every later module to see if it asks for `__feature__`.
# None of ours does, and the reading slows the start and the first use of every page.
_plain_import = builtins.__import__
import_module("PySide6.QtCore")
builtins.__import__ = _plain_import
