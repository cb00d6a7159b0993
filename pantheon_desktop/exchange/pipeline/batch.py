"""One import in progress. Each format first lists its records, and fills them in once all are known."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from msgspec import Struct

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.records import MAX_NAME
from pantheon_desktop.exchange.pipeline.files.attachments import Attachments
from pantheon_desktop.exchange.pipeline.files.incoming_files import IncomingFiles
from pantheon_desktop.exchange.pipeline.files.source import SourceFile, SourceLocation
from pantheon_desktop.exchange.pipeline.names import ImportNames
from pantheon_desktop.exchange.pipeline.output.export_contents import DIGEST
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.provenance import Provenance, ProvenanceIndex, token
from pantheon_desktop.exchange.pipeline.renames import Renames
from pantheon_desktop.exchange.pipeline.report import LEAVE_OUT, ImportChoices, ImportGroup, ImportReport
from pantheon_desktop.exchange.pipeline.stamps import DIGEST_START, Stamp
from pantheon_desktop.exchange.pipeline.work_ahead import WorkAhead
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.kinds import ATTACHED_FILE, DESIGN, INTERNAL
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import Sheet, learn_design, load_sheet

MOST_RECORDS = 200_000
NOTES_AT_ONCE = 50  # that a second process tidies at a turn
T = TypeVar("T")


class IncomingRecord(Struct, eq=False):
    """A note or row on its way to becoming a record. Its parts are read later, by `fill`."""

    file: str
    group: ImportGroup
    origin: str  # the last name of its source
    key: str  # tells it from the others of its origin
    kind: str
    name: str
    fill: Callable[["IncomingRecord"], Parts]
    aliases: tuple[str, ...] = ()
    stamp: Stamp | None = None
    as_exported: bool = False  # not edited since
    partial: bool = False  # a part that `fill` does not name is left alone, and not emptied
    more: list[Callable[["IncomingRecord"], Parts]] = []  # other files' parts of the same record
    gone: bool = False  # in the trash, so its name leads nowhere
    location: SourceLocation = SourceLocation()  # Without it, the origin alone says which source this is.
    content: str = ""  # a checksum of the note or row
    read_early: Callable[[], Parts] = (
        dict  # its parts, as far as they can be read before the others are known
    )
    for_players: bool = False  # it has the shape of a players' export
    secret_mark: str = ""  # by which the file says that all of it is the GM's
    kind_is_a_guess: bool = False  # so a record that is here keeps its own
    own_sheet: Callable[["IncomingRecord"], str] | None = None  # gives a sheet's id, in place of its kind's
    # These are settled before `fill` is called.
    id: str = ""
    sheet: str = ""
    existing: Record | None = None
    source: str = ""
    suggested_kind: str = ""
    provenance: Provenance | None = None  # of the last import from the same source
    has_namesake: bool = False  # from another source
    # `fill` may add to these.
    untouched_parts: set[str] = set()  # parts that the file could not have held, which stay as they are
    pictures: dict[str, str] = {}  # as in a Provenance
    hidden: list[str] = []  # the marks that were made secrets
    body_is_taken_in: bool = False  # by `secrecy.take_in_body`
    _cached_parts: Parts | None = None

    def early_parts(self) -> Parts:
        """Return the parts that can be read early, reading them once. A part that the file leaves empty is None."""
        if self._cached_parts is None:
            self._cached_parts = {
                key: None if value in ("", []) else value for key, value in self.read_early().items()
            }
        return self._cached_parts

    @property
    def known_as(self) -> str:
        """The name that it will have in the campaign."""
        return self.existing.name if self.existing else self.name


class Batch:
    """The state of one import, to which each format's reader adds its records."""

    def __init__(
        self, campaign: Campaign, choices: ImportChoices, report: ImportReport, files: list[SourceFile]
    ) -> None:
        self.campaign, self.choices, self.report = campaign, choices, report
        self.source_files = files
        self.arrivals: list[IncomingRecord] = []
        self.setup: dict[str, Record] = {}  # sheets, settings and the fight
        self.had_setup = False
        self.calendar, self.today = campaign.calendar, campaign.today  # as they will be
        self.redated: dict[str, Record] = {}  # the campaign's records, with their dates in a new calendar
        self.log: list[LogEntry] = []
        # Pictures to keep even if no record shows them, each with its name and its mark of secrecy.
        self.gallery: dict[SourceFile, tuple[str, str]] = {}
        self.pictures = Attachments(files, report)
        self.files = IncomingFiles()
        self.work_ahead = WorkAhead(NOTES_AT_ONCE)
        self.capitals: dict[str, IncomingRecord] = {}  # of Azgaar's states
        self.names = ImportNames(campaign)
        self.renames = Renames(campaign)
        self.provenance_index = ProvenanceIndex(campaign.read)
        self.kinds = list(campaign.kinds)
        self._shared: dict[object, Any] = {}
        self._group_titles: dict[str, str] = {}
        self._by_key: dict[tuple[str, str], list[IncomingRecord]] = {}
        self._exported: set[str] = set()
        self._sheets: dict[str, Sheet] = {}
        shelves = [shelf for shelf in campaign.shelves if shelf not in INTERNAL]
        # Only an empty campaign takes another's settings, log and sharing.
        self.restores = not campaign.read.summaries(shelves, 1)

    def shared(self, kind: Callable[["Batch"], T]) -> T:
        """Return this import's one instance of a class, in which a format keeps what its files have in common."""
        if kind not in self._shared:
            self._shared[kind] = kind(self)
        return cast(T, self._shared[kind])

    def group(self, title: str, guess: str, adjustable: bool = True) -> ImportGroup:
        """Return the group with this title. A new one has the kind that the GM chose, or else `guess`."""
        title = self._group_titles.setdefault(title.casefold(), title)
        if title not in self.report.groups:
            kind = self.chosen_kind(title) or guess
            kind = kind if kind == LEAVE_OUT or (adjustable and kind in self.kinds) else guess
            self.report.groups[title] = ImportGroup(title, kind, guess, adjustable)
        return self.report.groups[title]

    def chosen_kind(self, title: str) -> str:
        return self.choices.kinds.get(title) or self.choices.kind

    def add(self, incoming: IncomingRecord, joins: bool = False) -> None:
        """Add a record.

        With `joins`, merge it into another file's of the same key, as Azgaar's relations go into its states.
        """
        if len(incoming.name) > MAX_NAME:
            self.report.skipped(
                incoming.file, f"“{incoming.name[:40]}…” is longer than a name’s {MAX_NAME} characters."
            )
            return
        if len(self.arrivals) == MOST_RECORDS:
            raise UserError(f"One import makes at most {MOST_RECORDS:,} records.")
        incoming.group.size += 1
        if incoming.group.kind == LEAVE_OUT:
            return
        twins = self._by_key.setdefault((incoming.origin, incoming.key), [])
        if joins and twins and twins[0].group is not incoming.group:
            twins[0].more.append(incoming.fill)
            twins[0].aliases = twins[0].aliases or incoming.aliases
        elif incoming.stamp and incoming.as_exported and incoming.stamp.id in self._exported:
            self.report.skipped(
                incoming.file, f"“{incoming.name}” is in this import twice, and is taken once."
            )
        else:
            if incoming.stamp and incoming.as_exported:
                self._exported.add(incoming.stamp.id)
            twins.append(incoming)
            self.arrivals.append(incoming)

    def add_design(self, record: Record) -> None:
        """Add a sheet of the GM's own design.

        The campaign's own sheet for a kind stays the one that new records get.
        """
        learn_design(record)
        if self.campaign.read.get(record.id) or record.kind != DESIGN:
            return
        sheet = load_sheet(record.id)
        if record.fields.get("current") and sheet.sections and not record.trashed:
            built_in = sheet.kind in self.kinds
            if sheet.kind in self.campaign.designs or (built_in and not self.restores):
                record = record.with_fields({"current": None})
            else:
                self._sheets[sheet.kind] = sheet
                if not built_in:
                    self.kinds.append(sheet.kind)
        self.setup[record.id] = record

    def sheet_for(self, kind: str, stamp: Stamp | None = None) -> Sheet:
        """Return the sheet for a kind. An exported record keeps its sheet, unless it has been made another kind."""
        if kind == ATTACHED_FILE:
            return load_sheet(kind)
        if stamp and (kind not in self.kinds or load_sheet(stamp.sheet).kind == kind):
            return load_sheet(stamp.sheet)
        if kind not in self._sheets:
            self._sheets[kind] = self.campaign.sheet_for(kind)
        return self._sheets[kind]


def find_picture(batch: Batch, incoming: IncomingRecord, name: str, user: SourceFile) -> str | None:
    """Find a picture among the files or, since a note or row may come back without it, in its record."""
    if incoming.existing and not batch.pictures.begin(name, user):
        # An exported picture's name ends with the start of its digest.
        start = incoming.provenance.pictures.get(token(name)) if incoming.provenance else None
        start = start or name.rpartition(".")[0][-DIGEST_START:]
        for digest in DIGEST.findall(f"{incoming.existing.fields} {incoming.existing.body}"):
            if digest[:DIGEST_START] == start:
                return str(digest)
    if found := batch.pictures.digest(name, user):
        incoming.pictures[token(name)] = found[:DIGEST_START]
    return found
