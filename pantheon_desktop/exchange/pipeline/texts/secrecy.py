"""Every imported record passes through here, so that what its source marked as secret is a secret, and reported."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from pantheon_desktop.exchange.pipeline.batch import IncomingRecord
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.report import ImportReport
from pantheon_desktop.exchange.pipeline.texts.tidying import hide_and_tidy
from pantheon_desktop.markup.foreign.hiding import HiddenText, describe, hide_marks
from pantheon_desktop.markup.foreign.records import hide_in_record
from pantheon_desktop.markup.foreign.words import (
    is_for_the_gm,
    is_listed,
    is_secret_name,
    is_sure_mark,
    is_warning,
    is_yes,
    secret_tag,
)
from pantheon_desktop.markup.secrets import without_secrets
from pantheon_desktop.model.records import GM_ONLY_TAG, Record
from pantheon_desktop.model.text import shortened
from pantheon_desktop.model.values import FOLDER, show_value

SECRET_SECTION = "a secret section"  # the mark on a record that was made from one


def report_hidden(report: ImportReport, file: str, name: str, labels: Sequence[str]) -> None:
    if labels:
        report.add_notice(file, "secret", f"In {name}, {describe(labels)} is now a secret.")


def report_kept(report: ImportReport, file: str, name: str, mark: str) -> None:
    why = f"{name} is marked “{shortened(mark, 50)}”, so it arrives tagged {GM_ONLY_TAG} and is shared only by itself."
    report.add_notice(file, "secret", why)


@lru_cache(maxsize=4096)
def _may_be_a_mark(key: str) -> bool:
    return is_sure_mark(key) or any(
        is_listed(key, role) for role in ("public", "unlisted", "audience", "sorting")
    )


def mark_on_record(values: Mapping[str, object], tags: Sequence[str]) -> str:
    """Return the words by which front matter, or a spreadsheet's row, keeps all of it from players, if any do."""
    if tag := secret_tag(tags):
        return f"#{tag}"
    for key in filter(_may_be_a_mark, values):
        value = values[key]
        text = str(value).lower() if isinstance(value, bool) else show_value(value)
        if (
            ((is_sure_mark(key) or is_listed(key, "unlisted")) and is_yes(text))
            or (is_listed(key, "public") and is_listed(text, "no"))
            or (is_listed(key, "audience") and any(map(is_for_the_gm, text.split(","))))
            or (is_listed(key, "sorting") and any(map(is_sure_mark, text.split(","))))
        ):
            return f"{key}: {text}"
    return ""


@lru_cache(maxsize=4096)
def _mark_on_folder(folder: str) -> str:
    return next(filter(is_secret_name, folder.split("/")), "")


def _mark_on_path(folder: str, name: str) -> str:
    return _mark_on_folder(folder) or (name if is_secret_name(name) else "")


def _mark_on_source(file: SourceFile) -> str:
    """A whole vault is often called "DM Notes", so the folder that was chosen counts only if it warns players off."""
    return _mark_on_path(file.folder, file.stem) or (file.origin if is_warning(file.origin) else "")


def mark_on_place(record: Record, file: SourceFile | None) -> str:
    """Return the name of the record, or of a file or a folder that it lay in, if that keeps it from players."""
    own = _mark_on_path(str(record.fields.get(FOLDER) or ""), record.name if record.kind == "note" else "")
    return own or (_mark_on_source(file) if file else "")


def mark_on_file(file: SourceFile, values: Mapping[str, object], tags: Sequence[str]) -> str:
    """Return the words that keep a file from players, and so whatever is made from a part of it."""
    return mark_on_record(values, tags) or _mark_on_source(file)


def public_part(text: str, name: str) -> str:
    """Return what players could read of a text that has yet to be taken in."""
    return without_secrets(hide_marks(text, name).text)


def kept_from_players(record: Record) -> Record:
    """Return the record hidden, and tagged so that sharing several passes it over."""
    tags = record.tags if secret_tag(record.tags) else (*record.tags, GM_ONLY_TAG)
    return replace(record, tags=tags, shared=False)


def _as_exported(incoming: IncomingRecord) -> Record | None:
    """Return the record that an edited export was made from. What it held is the GM's own writing."""
    return incoming.existing if incoming.stamp or incoming.for_players else None


def take_in_body(incoming: IncomingRecord, text: str, value_of: Callable[[str], str] = lambda _: "") -> str:
    """Return the text hidden and tidied. An importer calls this only if it has more to do to the result."""
    own = _as_exported(incoming)
    if incoming.stamp and not own:  # It was written in another campaign, and so needs no tidying.
        hidden = hide_marks(text, incoming.name)
    else:
        hidden = hide_and_tidy(text, incoming.name, value_of, own.body if own else "")
    return use_as_body(incoming, hidden)


def use_as_body(incoming: IncomingRecord, hidden: HiddenText) -> str:
    """Note that the record's text has been hidden and tidied, and what was hidden. Return that text."""
    incoming.body_is_taken_in = True
    incoming.hidden += hidden.labels
    return hidden.text


def take_in_record(incoming: IncomingRecord, record: Record) -> Record:
    """Return the record with what its source marked as secret hidden, and its text tidied."""
    if incoming.as_exported:
        return record
    body = record.body
    if body and not incoming.body_is_taken_in:
        body = take_in_body(incoming, body)
    record, labels = hide_in_record(replace(record, body=""), _as_exported(incoming))
    incoming.hidden += labels
    return replace(record, body=body)
