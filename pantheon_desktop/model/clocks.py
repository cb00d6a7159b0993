"""Clocks: a name, a size and a count, kept as the rows of a table that every sheet has."""

from msgspec import Struct

from pantheon_desktop.model.records import Fields, int_field, rows_field
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import key_of
from pantheon_desktop.model.values import SECRET_ROW

CLOCKS = "clocks"
USUAL_SIZE, LARGEST_SIZE = 4, 100

# What ticks a clock. With none of these, only the GM does.
DAILY, WEEKLY, MONTHLY, EACH_TURN = "Each day", "Each week", "Each month", "Each world’s turn"
SELF_TICKING = (DAILY, WEEKLY, MONTHLY, EACH_TURN)
SCHEME, MILESTONES, REPLACEMENT = "A scheme", "Milestones", "A new champion"
CONTEST_CLOCKS = (SCHEME, MILESTONES, REPLACEMENT)
_BY_KEY = {key_of(ticks): ticks for ticks in (*SELF_TICKING, *CONTEST_CLOCKS)}
REACHED = "milestones"  # a team's table of what each was, with a row for each filled segment of its clock


class Clock(Struct, frozen=True):
    """One row of a record's clocks."""

    name: str
    size: int = USUAL_SIZE
    count: int = 0
    secret: bool = True
    ticks: str = ""
    against: str = ""  # the nation that a scheme works on

    @property
    def title(self) -> str:
        return self.name or "Unnamed clock"

    @property
    def is_full(self) -> bool:
        return self.count >= self.size

    @property
    def progress(self) -> str:
        return f"{self.count} of {self.size}"

    @property
    def notes(self) -> list[str]:
        """Say how it stands, and what ticks it."""
        ticking = [f"ticks {self.ticks.lower()}"] if self.ticks in SELF_TICKING else []
        return ["Full" if self.is_full else self.progress, *ticking]

    def as_row(self) -> Fields:
        optional = {
            "ticks": self.ticks,
            "against": self.against,
            SECRET_ROW: self.secret,
        }
        row = {"name": self.name, "size": self.size, "count": self.count}
        return row | {key: cell for key, cell in optional.items() if cell}


def is_clocks(field: Field) -> bool:
    """Tell the built-in table from one that a GM's own sheet has by the same name."""
    return field.key == CLOCKS and any(column.key == "ticks" for column in field.columns)


def has_clocks(sheet_id: str) -> bool:
    field = load_sheet(sheet_id).fields.get(CLOCKS)
    return bool(field and is_clocks(field))


def read_clock(row: Fields) -> Clock:
    """Read a row, and bring its numbers into range."""
    size = min(max(int_field(row, "size", USUAL_SIZE), 1), LARGEST_SIZE)
    count = min(max(int_field(row, "count"), 0), size)
    name, ticks, against = (str(row.get(key) or "") for key in ("name", "ticks", "against"))
    ticks = _BY_KEY.get(key_of(ticks), ticks)  # as a spreadsheet or a script may spell it
    return Clock(name, size, count, bool(row.get(SECRET_ROW)), ticks, against)


def clocks_in(fields: Fields) -> list[Clock]:
    """List the clocks of a record or of a view, in their stored order."""
    return [read_clock(row) for row in rows_field(fields, CLOCKS)]


def clock_ticked_by(fields: Fields, ticks: str) -> Clock | None:
    return next((clock for clock in clocks_in(fields) if clock.ticks == ticks), None)


def counting_milestones(fields: Fields) -> Fields:
    """Return the change that makes a team's clock agree with its table of milestones, if it has such a clock."""
    if not clock_ticked_by(fields, MILESTONES):
        return {}
    count = {"count": len(rows_field(fields, REACHED))}
    return {
        CLOCKS: [row | count if row.get("ticks") == MILESTONES else row for row in rows_field(fields, CLOCKS)]
    }
