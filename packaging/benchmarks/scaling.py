"""The file's growth and the bulk operations, at one and ten times the size. Each figure is the ratio of the two."""

import os
import tempfile
import traceback
from pathlib import Path
from random import Random

from benchmarks.calendars_and_leaflet import calendars_and_leaflet
from benchmarks.campaigns import SYLLABLES
from benchmarks.documents import documents
from benchmarks.kanka_and_foundry import kanka_and_foundry
from benchmarks.processes import processor_time
from pantheon_desktop import garbage_collection
from pantheon_desktop.campaign import kind_changes, records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.maintenance import purging
from pantheon_desktop.campaign.world import maps
from pantheon_desktop.exchange import imports
from pantheon_desktop.exchange.pipeline.planning import applying
from pantheon_desktop.exchange.pipeline.report import ImportChoices
from tests.helpers import add, change

TARGET = 12
PINS, CELLS, RECORDS = 200, 20, 250
TABLE_ROWS = 10_000


def words(random, count):
    return " ".join("".join(random.choices(SYLLABLES, k=3)) for _ in range(count))


def growth(folder, random, times):
    """Bytes added to the file."""
    with Campaign.create(folder / "Growth.pantheon", "pantheon") as campaign:
        chart, before = add(campaign, "map", "Coast"), campaign.path.stat().st_size
        for _ in range(PINS * times):
            maps.add_pin(campaign, chart.id, (random.random(), random.random()), label=words(random, 2))
        figures = {f"The file: place {PINS} pins": campaign.path.stat().st_size - before}
        rows = [{"name": words(random, 3)} for _ in range(TABLE_ROWS)]
        table, before = add(campaign, "table", "Finds", rows=rows), campaign.path.stat().st_size
        for _ in range(CELLS * times):
            rows = list(rows)
            rows[random.randrange(TABLE_ROWS)] = {"name": words(random, 3)}
            change(campaign, table, {"rows": rows})
        name = f"The file: edit {CELLS} cells of a {TABLE_ROWS:,}-row table"
        return figures | {name: campaign.path.stat().st_size - before}


def write_vault(folder, random, count):
    """People who link to each other, and one note that links to them all."""
    folder.mkdir()
    names = [f"{words(random, 1).title()} {at}" for at in range(count)]
    for name in names:
        (folder / f"{name}.md").write_text(f"{words(random, 40)} [[{random.choice(names)}]]", "utf-8")
    (folder / "Index.md").write_text("\n".join(f"- [[{name}]]" for name in names), "utf-8")
    return folder


def bulk(folder, random, times):
    """Seconds of processor time."""
    figures = {}

    def timed(name, work, *arguments, **options):
        began = processor_time()
        work(*arguments, **options)
        figures[name] = processor_time() - began

    def with_undo(verb, work, *arguments, **options):
        timed(f"{verb} {RECORDS} records", work, *arguments, **options)
        timed(f"{verb}: undo", campaign.undo)
        campaign.redo()

    def take_in():
        applying.apply(campaign, imports.prepare(campaign, [vault], ImportChoices("character")))

    vault = write_vault(folder / "Vault", random, RECORDS * times)
    with Campaign.create(folder / "Bulk.pantheon", "pantheon") as campaign:
        with_undo("Import", take_in)
        ids = [entry.id for entry in campaign.read.summaries(["character"]) if entry.name[-1].isdigit()]
        assert len(ids) == RECORDS * times
        home = add(campaign, "place", "Home")
        with_undo("Tag", records.tag_all, campaign, ids, ["crowd"], True)
        with_undo("Share", records.change_all, campaign, "Share", ids, shared=True)
        with_undo("Move", records.change_all, campaign, "Move", ids, parent=home.id)
        with_undo("Change kind", kind_changes.change_kind, campaign, ids, "creature")
        with_undo("Trash", records.change_all, campaign, "Trash", ids, trashed=True)
        with_undo("Restore", records.change_all, campaign, "Restore", ids, trashed=False)
        campaign.undo()
        timed("Purge: count what is lost", purging.loss_of_records, campaign.read, set(ids))
    timed(f"Purge {RECORDS} records", purging.purge_trash, campaign.path, ids, False)
    return figures


def measured(work, seed, times, runs):
    """The least of several runs, since noise only adds."""
    samples = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["PANTHEON_DATA"] = folder
            garbage_collection.collect_now()
            garbage_collection.turn_off()  # as in the command or the task's process that does such work
            samples.append(work(Path(folder), Random(seed), times))
    return {name: min(sample[name] for sample in samples) for name in samples[0]}


def _milliseconds(seconds):
    return f"{seconds * 1000:,.0f} ms"


def _kilobytes(size):
    return f"{size / 1000:,.0f} KB"


def _report_rows(work, seed, runs, shown):
    once, tenfold = measured(work, seed, 1, runs), measured(work, seed, 10, runs)
    for name, small in once.items():
        # A file grows by whole pages, so a few edits may fit in the room that it has.
        ratio = tenfold[name] / (small or 4096)
        verdict = " **missed**" if ratio > TARGET else ""
        print(f"| {name} | {shown(small)} | {shown(tenfold[name])} | {ratio:.1f}{verdict} |", flush=True)


def report(seed, runs):
    """Print the table, and return the names of the parts that failed."""
    print(f"\n| Work | Once | Ten times the size | Ratio, target {TARGET} |\n|---|---|---|---|")
    failed = []
    for work in (bulk, growth, kanka_and_foundry, documents, calendars_and_leaflet):
        try:
            _report_rows(work, seed, *((1, _kilobytes) if work is growth else (runs, _milliseconds)))
        except Exception:
            traceback.print_exc()
            failed.append(work.__name__)
    return failed
