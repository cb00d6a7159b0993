"""What this computer remembers outside any campaign: layout, theme and recent files."""

from pathlib import Path

from PySide6.QtCore import QSettings

from pantheon_desktop.campaign.campaign import SUFFIX
from pantheon_desktop.model.permissions import can_reach

MOST_RECENT = 8


def settings() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Pantheon Desktop", "preferences")


def strings(key: str) -> list[str]:
    """Return a stored list of strings. QSettings gives back a list of one as a bare string."""
    value = settings().value(key) or []
    return [value] if isinstance(value, str) else list(value)  # type: ignore[call-overload]


def recent() -> list[Path]:
    """Return the recently opened campaigns that still exist, the latest first."""
    return [path for path in map(Path, strings("recent")) if can_reach(path)]


def remember(path: Path) -> None:
    """Put a campaign at the top of the recent files."""
    if strings("recent")[:1] == [str(path)]:
        return
    others = [other for other in strings("recent") if other != str(path)]
    settings().setValue("recent", [str(path), *others][:MOST_RECENT])


def key_for(path: Path, name: str) -> str:
    """Return the settings key of something that is remembered for one campaign."""
    return f"campaigns/{str(path).encode(errors='replace').hex()[-160:]}/{name}"


def campaigns_folder() -> Path:
    from PySide6.QtCore import QStandardPaths

    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(documents) / "Pantheon Campaigns"


def last_folder(purpose: str) -> str:
    """Return the folder that a file chooser should open in."""
    return str(settings().value(f"folders/{purpose}") or campaigns_folder().parent)


def safe_file_name(name: str) -> str:
    from pathvalidate import sanitize_filename

    return str(sanitize_filename(name, "-", max_len=120)).strip(". ") or "Campaign"


def unused_path(folder: Path, name: str) -> Path:
    """Return a path for a new campaign file, numbered if the name is taken."""
    stem = safe_file_name(name)
    path, number = folder / f"{stem}{SUFFIX}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem} {number}{SUFFIX}"
    return path


def with_suffix(chosen: Path, suffix: str) -> Path:
    """Add a suffix that the GM left off, unless that would replace a file which the dialog did not ask about."""
    completed = chosen.with_name(chosen.name + suffix)
    return chosen if chosen.name.lower().endswith(suffix) or completed.exists() else completed
