"""The titles that the record page still reads."""

from pantheon_desktop.ui.gods.feature import DEVOTIONS

__all__ = ["DEVOTIONS"]
