"""A campaign's settings, which are stored as the fields of one record."""

from typing import TypedDict

from msgspec import Struct

from pantheon_desktop.model.records import Fields, int_field, is_id, words_field


class Settings(Struct, frozen=True):
    """A typed view of the settings' fields. A value of the wrong type reads as absent."""

    fields: Fields = {}  # as stored, with those of the game and of the Home page

    def _text(self, key: str) -> str:
        value = self.fields.get(key)
        return value if isinstance(value, str) else ""

    @property
    def system_id(self) -> str:
        return str(self.fields.get("system"))

    @property
    def divine(self) -> bool:
        """Whether the campaign keeps standings with the gods."""
        return self.fields.get("divine") is True

    @property
    def date(self) -> str | None:
        """Today as the calendar writes it, or None until a date is first set."""
        return self._text("date") or None

    @property
    def day_count(self) -> int:
        """Today's number, in a campaign that has no date yet."""
        return int_field(self.fields, "day", 1)

    @property
    def time_of_day(self) -> str:
        return self._text("time")

    @property
    def running_session_id(self) -> str | None:
        """The game session that was started and not ended. Its record may since have gone to the trash."""
        playing = self.fields.get("playing")
        return playing if is_id(playing) else None

    @property
    def start_id(self) -> str:
        """The record that a sample or an adventure file opens on, or an empty string."""
        return self._text("start")

    @property
    def favourite_ids(self) -> list[str]:
        return words_field(self.fields, "favourites")

    @property
    def house_rules(self) -> Fields:
        """The rulebook's values that the GM has changed. Their keys, and no others, have a dot."""
        return {key: value for key, value in self.fields.items() if "." in key}

    def team(self, key: str) -> str:
        """Return the id of the faction under `OUR_TEAM` or `RIVAL_TEAM`, or its name if it has no record."""
        return self._text(key)


class SettingsChanges(TypedDict, total=False):
    """What `Edit.set_settings` takes, by the stored keys. None removes a setting."""

    divine: bool
    date: str
    day: None
    time: str
    calendar: Fields | str
    playing: str | None
    start: str
    favourites: list[str]
