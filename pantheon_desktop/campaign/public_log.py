"""What players may still be told of a log row. A reveal stands only while what it revealed is not hidden again."""

from collections.abc import Callable
from functools import cache

from pantheon_desktop.audience.player_filter import is_public, public_words
from pantheon_desktop.campaign import reveal_wording
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.markup.links import find_links
from pantheon_desktop.markup.mentions import flattened
from pantheon_desktop.markup.secrets import without_secrets
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.records import Record, rows_field
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.values import SECRET_ROW, secret_fields


def _open_fields(record: Record) -> list[Field]:
    fields, hidden = load_sheet(record.sheet).fields.values(), secret_fields(record.fields)
    return [field for field in fields if not field.gm_only and field.key not in hidden]


def _block_words(campaign: Campaign, record: Record, entry: LogEntry, logged: str) -> str:
    """Return those lines of a revealed block that are still ordinary text."""
    prose = [str(record.fields.get(field.key, "")) for field in _open_fields(record) if field.type == "prose"]
    lines = [line for text in (record.body, *prose) for line in without_secrets(text).splitlines()]
    all_words = " ".join(filter(None, map(flattened, lines)))
    if "lines" not in entry.data:  # Formats 1 and 2 kept only the sentence.
        return logged if logged.removeprefix(reveal_wording.LEARNED).rstrip("…") in all_words else ""
    kept, linking, rest = [], None, logged.removeprefix(reveal_wording.LEARNED)
    for length, fingerprint in entry.data["lines"]:
        words, rest = rest[:length], rest[length + 1 :]
        if words.rstrip("…") in all_words:
            kept.append(words)
            continue
        linking = linking or {
            reveal_wording.fingerprint(campaign, line): line for line in lines if "[[" in line
        }
        if (line := linking.get(fingerprint)) and is_public(record):
            kept.append(line)
        elif line and not any(link.label for link in find_links(line)):
            kept.append(words)  # The link has followed a rename, and its new words may be a secret.
    return reveal_wording.LEARNED + reveal_wording.one_line(kept) if any(kept) else ""


def _row_words(campaign: Campaign, record: Record, entry: LogEntry, logged: str) -> str:
    """Return the sentence for a revealed row that is still there and not secret, as it reads now."""
    sentences = [
        reveal_wording.row_wording(campaign, record, field, at)[1]
        for field in _open_fields(record)
        if field.columns and entry.data.get("key", field.key) == field.key
        for at, row in enumerate(rows_field(record.fields, field.key))
        if not row.get(SECRET_ROW)
        and (
            "key" not in entry.data
            or reveal_wording.row_subject(record, field.key, at) == entry.data["subject"]
        )
    ]
    if logged in sentences:
        return logged
    return (sentences[0] or "") if "key" in entry.data and len(sentences) == 1 else ""


def revealed_lines(campaign: Campaign, record: Record) -> Callable[[str], bool]:
    """Return a test of whether a line of the record was revealed there or, in a recap, tells what was."""

    @cache
    def fingerprints() -> set[int]:
        log = campaign.read.log
        own = log.about(record.id, reveal_wording.TOPIC)
        during = log.during(record.id) if record.kind == "session" else []
        logged = (
            still_known(campaign, e)
            for e in during
            if e.shared and e.topic in (reveal_wording.TOPIC, "reveal")
        )
        return {
            *(line[1] for entry in own if entry.text for line in entry.data.get("lines", ())),
            *(
                reveal_wording.fingerprint(campaign, words.removeprefix(reveal_wording.LEARNED))
                for words in logged
            ),
        }

    def is_revealed(line: str) -> bool:
        words = without_secrets(line)
        return not line.strip("> \t") or (
            bool(flattened(words)) and reveal_wording.fingerprint(campaign, words) in fingerprints()
        )

    return is_revealed


def still_known(campaign: Campaign, entry: LogEntry) -> str:
    """Return the players' words for a log row, or nothing. A row that the GM has reworded is theirs to decide."""
    logged = public_words(entry)
    if not logged or entry.topic not in (reveal_wording.TOPIC, "reveal") or "public" not in entry.data:
        return logged
    record = campaign.read.get(entry.record) if entry.record else None
    if record is None or record.trashed:
        return ""
    if entry.topic == "reveal":  # of a whole record, or of a rumour in one
        return "" if logged.startswith("They learned of") and not is_public(record) else logged
    if entry.data.get(reveal_wording.WAS_SHARED, True) and not is_public(record):
        return ""
    if logged.startswith(reveal_wording.LEARNED):
        return _block_words(campaign, record, entry, logged)
    return _row_words(campaign, record, entry, logged)


def session_days(campaign: Campaign) -> dict[str, str]:
    """Return for each game session the date in the world of its first row that players know."""
    days: dict[str, str] = {}
    for entry in reversed(campaign.read.log.shared(-1)):
        session, day = entry.session, entry.data.get("date")
        if session and day and session not in days and still_known(campaign, entry):
            days[session] = str(day)
    return days
