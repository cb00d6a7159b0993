"""What an import tells the GM: what it will make, what can be adjusted, and what needs a look."""

from typing import Literal

from msgspec import Struct, field

from pantheon_desktop.model.text import counted, listed

Topic = Literal["skipped", "kept", "value", "secret", "link", "picture", "query", "calendar", "note"]
TOPICS: dict[Topic, str] = {
    "skipped": "Skipped",
    "kept": "Yours was kept",
    "value": "Values to check",
    "secret": "Made secret",
    "link": "Links that lead nowhere",
    "picture": "Missing pictures",
    "query": "Queries that are not live",
    "calendar": "What the calendar cannot say",
    "note": "Worth knowing",
}
Outcome = Literal["added", "updated", "unchanged", "kept"]
OUTCOMES: tuple[Outcome, ...] = ("added", "updated", "unchanged", "kept")
LEAVE_OUT = "-"  # as a group's kind or a column's target
CALENDAR = "@calendar"  # as the kind of the group that offers one
OWN_FIELD = "+"  # a column that the sheet has no place for
ON_CLASH = {
    "keep": "Keep what is in the campaign",
    "replace": "Replace it with the file’s",
    "add": "Add the file’s as another record",
}


class ImportChoices(Struct):
    """What the GM has adjusted. Groups and columns go by their titles."""

    kind: str = ""  # for every group that has none of its own
    kinds: dict[str, str] = {}
    columns: dict[str, dict[str, str]] = {}
    on_clash: str = "keep"
    split: int | None = (
        None  # the deepest heading that starts a record: 0 for none, and None for as last time
    )
    splits: dict[str, int] = {}  # as each document was split last time


class ImportColumn(Struct):
    """A spreadsheet's column or a front matter key, and where its values go."""

    title: str
    target: str  # a field's key, "@name" or another part of a record, LEAVE_OUT or OWN_FIELD
    sample: str = ""


class ReportLine(Struct, frozen=True):
    """What the import does with one record."""

    name: str
    kind: str
    file: str
    outcome: Outcome
    id: str


class ImportGroup(Struct):
    """Records that take one kind: a spreadsheet's rows, or the notes that have one tag or folder."""

    title: str
    kind: str
    guess: str = ""
    adjustable: bool = True
    parts: tuple[str, ...] = ("@parent",)  # those that a column can go to
    size: int = 0
    columns: dict[str, ImportColumn] = {}
    lines: list[ReportLine] = []


class ImportNotice(Struct, frozen=True):
    """Something about one file that needs the GM's attention."""

    file: str
    topic: Topic
    text: str


class ImportReport(Struct):
    """What an import will do or has done, with its notices."""

    groups: dict[str, ImportGroup] = field(default_factory=dict)
    notices: dict[ImportNotice, None] = field(default_factory=dict)  # in order, and each once
    calendar: str = ""  # a sentence on what becomes of the calendar that is offered
    namesakes: int = 0  # records that are added beside one of their name from another source
    splits: dict[str, int] = field(default_factory=dict)  # the level at which each document is split
    headings: list[int] = field(default_factory=lambda: [0] * 6)  # that the documents have, of each level

    def add_notice(self, file: str, topic: Topic, text: str) -> None:
        """Add a notice, unless the same one is there already."""
        self.notices[ImportNotice(file, topic, text)] = None

    def skipped(self, file: str, why: str) -> None:
        self.add_notice(file, "skipped", why)

    @property
    def lines(self) -> list[ReportLine]:
        return [line for group in self.groups.values() if group.kind != CALENDAR for line in group.lines]

    @property
    def differs(self) -> bool:
        """Whether anything of the campaign's is at odds with the files."""
        lines = (line for group in self.groups.values() for line in group.lines)
        return self.namesakes > 0 or any(line.outcome == "kept" for line in lines)

    def count(self, outcome: Outcome) -> int:
        return sum(line.outcome == outcome for line in self.lines)

    def by_file(self, topic: str = "") -> dict[str, list[ImportNotice]]:
        """Group the notices by file, the files with the gravest first."""
        rank = {name: at for at, name in enumerate(TOPICS)}
        found: dict[str, list[ImportNotice]] = {}
        for notice in sorted(self.notices, key=lambda notice: (rank[notice.topic], notice.file)):
            if topic in ("", notice.topic):
                found.setdefault(notice.file, []).append(notice)
        return found

    def summary(self, done: bool) -> str:
        added, updated, same, kept = map(self.count, OUTCOMES)
        verbs = ("added", "updated") if done else ("add", "update")
        changes = [
            f"{verb} {counted(n, 'record')}" for verb, n in zip(verbs, (added, updated), strict=True) if n
        ]
        opening = listed(changes) if done else f"this will {listed(changes)}"
        sentences = [
            opening.capitalize() if changes else "Nothing was changed" if done else "There is nothing new"
        ]
        if self.calendar:
            sentences = [*(sentences if changes else ()), self.calendar]
        if same:
            sentences.append(f"{counted(same, 'record is', 'records are')} here already")
        if self.namesakes:
            named = counted(self.namesakes, "has", "have")
            sentences.append(f"{named} the name of a record from another source, and both are kept")
        if kept:
            sentences.append(
                f"{counted(kept, 'record')} of yours {'differs' if kept == 1 else 'differ'} from the file"
            )
        if skipped := len(self.by_file("skipped")):
            sentences.append(f"{counted(skipped, 'file is', 'files are')} skipped in whole or part")
        return ". ".join(sentences) + "."

    def text(self) -> str:
        return "\n".join(
            "\n".join([file, *(f"    {notice.text}" for notice in notices)])
            for file, notices in self.by_file().items()
        )
