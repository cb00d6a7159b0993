"""The window."""

# Once PySide6 is loaded, it reads the source of every module that is imported, to see whether it asks for
# `__feature__`. The many modules that the first window needs from below `ui` are spared that by coming first.
import pantheon_desktop.campaign.campaign
import pantheon_desktop.campaign.maintenance.opening
import pantheon_desktop.campaign.play.rolls
import pantheon_desktop.campaign.records  # noqa: F401
