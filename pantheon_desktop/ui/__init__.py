"""The window."""

# Once PySide6 is loaded, it reads the source of every module that is imported, to see whether it asks for
# `__feature__`. The campaign's many modules are spared that by coming first.
import pantheon_desktop.campaign.campaign  # noqa: F401
