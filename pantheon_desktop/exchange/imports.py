"""Importing: a plan is made outside the campaign's file, and then applied as one edit."""

import re
from contextlib import ExitStack, closing
from pathlib import Path

from msgspec.structs import replace

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.exchange.formats import READERS, read_notion
from pantheon_desktop.exchange.pipeline.attaching import attach
from pantheon_desktop.exchange.pipeline.batch import Batch
from pantheon_desktop.exchange.pipeline.files import other_formats, source
from pantheon_desktop.exchange.pipeline.files.attachments import is_original
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.planning.applying import Plan
from pantheon_desktop.exchange.pipeline.planning.plan import Planner, with_earlier_choices
from pantheon_desktop.exchange.pipeline.report import LEAVE_OUT, ImportChoices, ImportReport
from pantheon_desktop.model.attached_files import digests_in
from pantheon_desktop.model.errors import UnknownFormatError, UserError
from pantheon_desktop.model.progress import Progress, ignore_progress
from pantheon_desktop.model.text import counted

PASTED = "Pasted table"


def _vaults(files: list[SourceFile]) -> set[str]:
    """Return the roots of the folders and archives that hold notes. All their other files are kept too."""
    return {file.location.root for file in files if file.ending in source.NOTES and not file.alone}


def _is_worth_attaching(file: SourceFile) -> bool:
    """A campaign is not, since it may be the very one that is being written."""
    return not (file.alone or file.ending in source.PICTURES or file.ending.startswith("pantheon"))


def _add_unused_pictures(batch: Batch, files: list[SourceFile]) -> None:
    """Replace the batch's records with a vault's unused pictures, which are known only once those are planned."""
    vaults, batch.arrivals = _vaults(files), []
    for file in batch.pictures.unused():
        if other_formats.bundle_of(file):
            continue
        try:
            if file.location.root not in vaults and file not in batch.gallery:
                raise UserError("No record shows this picture.")
            if file not in batch.files.claimed:
                attached = attach(batch, file, title="Pictures that no note shows")
                if file in batch.gallery:
                    attached.name, attached.secret_mark = batch.gallery[file]
        except UserError as error:
            batch.report.skipped(file.path, str(error))


def _read_or_attach(batch: Batch, file: SourceFile, is_in_vault: bool) -> None:
    try:
        if bundle := other_formats.bundle_of(file):
            batch.report.skipped(*bundle)
        elif file.ending in READERS:
            READERS[file.ending](batch, file)
        elif file.ending not in source.PICTURES:
            raise UnknownFormatError(other_formats.advice_for(file))
    except UnknownFormatError:
        if not (is_in_vault and _is_worth_attaching(file)) or other_formats.advice_for_json(file):
            raise
        from pantheon_desktop.exchange.vault.files import keep

        keep(batch, file)


def _read_all(batch: Batch, files: list[SourceFile], progress: Progress) -> None:
    vaults = _vaults(files)
    read_notion(batch)
    # JSON goes first, since it may bring kinds and sheets. An export's attached files wait for their notes.
    for done, file in enumerate(sorted(files, key=lambda file: (is_original(file), file.ending != "json"))):
        if done % 100 == 0:
            progress(done, 2 * len(files))
        try:
            if file not in batch.files.claimed:
                _read_or_attach(batch, file, file.location.root in vaults)
        except UserError as error:
            batch.report.skipped(file.path, other_formats.advice_for_json(file) or str(error))


def _name_of_pasted(text: str) -> str:
    """Return a file name for pasted text, whose ending says how it is read."""
    from pantheon_desktop.exchange.stat_blocks.from_text import blocks_in

    if re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        return "Pasted text.json"
    return "Pasted text.md" if "```statblock" in text or blocks_in(text, False) else f"{PASTED}.txt"


def prepare(
    campaign: Campaign,
    sources: list[Path] | str,
    choices: ImportChoices,
    progress: Progress = ignore_progress,
) -> Plan:
    """Plan an import, without changing the campaign.

    `sources` are files and folders, or else the text of a random table or of stat blocks.
    """
    report = ImportReport()
    with ExitStack() as opened:
        if isinstance(sources, str):
            data, name, label = sources.encode(errors="replace"), _name_of_pasted(sources), "a stat block"
            files = [SourceFile("", name, len(data), lambda: data)]
            if name.startswith(PASTED):
                label, choices = "a table", replace(choices, kind="table")
        else:
            files = source.list_files(sources, report, opened)
            label = sources[0].resolve().name if len(sources) == 1 else counted(len(sources), "file")
        batch = Batch(campaign, with_earlier_choices(campaign, choices), report, files)
        opened.enter_context(closing(batch.pictures))
        opened.enter_context(batch.files.opener)
        opened.enter_context(closing(batch.work_ahead))
        length = sum(file.size for file in files if file.ending in source.NOTES)
        batch.work_ahead.start("pantheon_desktop.exchange.vault.note_text", length)
        _read_all(batch, files, progress)
        planner = Planner(batch, f"Import {label}".encode(errors="replace").decode())
        plan = planner.make(lambda done, total: progress(total + done, 2 * total))
        _add_unused_pictures(batch, files)
        if batch.arrivals:
            plan = planner.make(lambda done, total: progress(total + done, 2 * total))
        wanted = digests_in(plan.records)
        plan.files = [file for digest, file in batch.files.ready.items() if digest in wanted]
    report.groups = {title: group for title, group in report.groups.items() if group.size}
    left_out = any(g.kind == LEAVE_OUT or g.title in choices.columns for g in report.groups.values())
    if not report.lines and not left_out and not batch.setup and not batch.had_setup:
        reasons = [f"“{file}”: {notices[0].text}" for file, notices in report.by_file().items()]
        more = ""
        if len(reasons) > 3:
            more = f" {counted(len(reasons) - 3, 'other file')} cannot be imported either."
        raise UserError(
            f"Nothing can be imported. {' '.join(reasons[:3]) or 'There is nothing there to make a record of.'}{more}"
        )
    return plan
