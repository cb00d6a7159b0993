"""A campaign from someone else is only data, whatever they have put in it."""

import ctypes
import os
import re
import socket
import sys
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QDesktopServices

import pantheon_desktop
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world.samples import SAMPLES, create_sample
from pantheon_desktop.exchange.exports import export
from pantheon_desktop.exchange.formats import FORMATS, ExportRequest
from pantheon_desktop.model.records import Record, new_id
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.store.maintenance.checking import all_records
from pantheon_desktop.ui.core.pages import PLACES
from tests.campaign.operations import Player, jpeg
from tests.helpers import printed

IN_OPEN = 0x20
MISSHAPEN = (
    -1,
    10**12,
    1.5,
    True,
    "",
    "lots",
    "f" * 24,
    [],
    [1],
    ["a"],
    [[]],
    [{}],
    [{"name": 3, "x": "y"}],
    {"a": 1},
)


def visit_everything(gm, path):
    assert gm.launcher.open_path(path)
    gm.ready()
    one_of_each = {(record.kind, record.sheet): record for record in gm.campaign.read.records()}.values()
    shelves = {f"shelf:{record.shelf}" for record in one_of_each}
    for reading in (False, True):
        gm.window.bridge.reading = reading
        for location in (
            "record:settings",
            *(f"record:{r.id}" for r in one_of_each),
            *[*shelves, *PLACES] * (not reading),
        ):
            gm.window.bridge.go(location)
            gm.settle()
    assert printed(gm.campaign, *one_of_each, for_gm=True).pdf
    for form in FORMATS:
        export(gm.campaign, ExportRequest(form, path.with_name(f"as {form}")))


@pytest.mark.skipif(sys.platform != "linux", reason="inotify tells who opens a file, even from C++")
def test_it_reads_no_other_file_and_opens_no_connection(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: pytest.fail(f"{url} opened with no click"))
    canary, ran = tmp_path / "private.jpg", tmp_path / "ran"
    canary.write_bytes(jpeg(Random(1)))
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        places = (str(canary), canary.as_uri(), f"http://127.0.0.1:{server.getsockname()[1]}/a.jpg")
        bait = " ".join(f'<img src="{place}"> ![]({place}) ![[{place}]] [go]({place})' for place in places)
        bait += f" __import__('os').mkdir('{ran}')"
        with create_sample(tmp_path / "Gift.pantheon", "ionian-boar") as gift, gift.edit("Bait") as edit:
            for record in all_records(gift.read):
                fields = {}
                for key, field in load_sheet(record.sheet).fields.items():
                    row = {column.key: bait for column in field.columns}
                    fields[key] = {"picture": str(canary), "words": [bait], "table": [row]}.get(
                        field.type, bait
                    )
                edit.put(replace(record.with_fields(fields), name=bait, body=bait, tags=(bait,), shared=True))
                edit.log("note", bait, record.id, public=bait)
            edit.put(Record(new_id(), "note", str(canary.with_suffix("")), "An odd sheet"))
        libc = ctypes.CDLL(None)
        with os.fdopen(libc.inotify_init1(os.O_NONBLOCK), "rb", buffering=0) as opens:
            libc.inotify_add_watch(opens.fileno(), bytes(canary), IN_OPEN)
            visit_everything(gm, gift.path)
            assert opens.read(64) is None and not ran.exists()
            canary.read_bytes()
            assert opens.read(64)  # The trap does work.
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("seed", range(int(os.environ.get("STRANGER_RUNS", 1))))
def test_values_of_any_shape_in_any_field_break_no_page(gm, tmp_path, seed):
    random, path = Random(seed), tmp_path / "Odd.pantheon"
    create_sample(path, list(SAMPLES)[seed % 2]).close()
    with Campaign.open(path) as odd:
        for name in ("fight", "begin_or_end_a_session", "design_a_sheet", "change_the_calendar"):
            Player(odd, seed).play(name)
        with odd.edit("Spoil") as edit:
            for record in all_records(odd.read):
                sheet, fields = load_sheet(record.sheet), {}
                for key in (key for key in {**sheet.fields, **record.fields} if random.random() < 0.3):
                    columns = sheet.fields[key].columns if key in sheet.fields else ()
                    row = {column.key: random.choice(MISSHAPEN) for column in columns}
                    fields[key] = [row] if row and random.random() < 0.7 else random.choice(MISSHAPEN)
                edit.put(record.with_fields(fields))
    visit_everything(gm, path)


def test_the_program_has_no_way_to_use_the_network():
    networking = (
        r"socket|ssl|http|urllib\.request|ftplib|smtplib|requests|webbrowser|PySide6\.Qt(Network|Web\w*)"
    )
    imports = re.compile(rf"^\s*(from|import) ({networking})\b", re.MULTILINE)
    sources = list(Path(pantheon_desktop.__file__).parent.rglob("*.py"))
    assert sources and [path.name for path in sources if imports.search(path.read_text("utf-8"))] == []
