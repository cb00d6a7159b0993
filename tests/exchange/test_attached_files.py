"""Attached files in the store, and on their ways out of the campaign and back."""

import io
import json
import random
import sqlite3
import tracemalloc
import zipfile
from contextlib import closing

import pytest
from PIL import Image

from pantheon_desktop.audience.player_maps import PlayerPictures
from pantheon_desktop.campaign import attached_files, merging, records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.history import past
from pantheon_desktop.campaign.pictures import keep_picture
from pantheon_desktop.campaign.world import adventure_files
from pantheon_desktop.model.attached_files import MOST_MEGABYTES, PART_BYTES, AttachedFile
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.fogged_picture import FOG_COLOUR
from pantheon_desktop.model.kinds import ATTACHED_FILE
from pantheon_desktop.model.pictures import open_picture
from pantheon_desktop.model.progress import ignore_progress
from pantheon_desktop.store.backups import backups
from pantheon_desktop.store.maintenance import checking, purging, salvage
from tests.exchange.sources import bring, bring_files, links_of, png, send, write, zipped
from tests.helpers import add, change

BOOK = random.Random(1).randbytes(2 * PART_BYTES + 5)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" viewBox="0 0 9 6">{}</svg>'
LEFT_HALF = [{"points": "0,0 5000,0 5000,10000 0,10000"}]


@pytest.fixture
def other(tmp_path):
    with Campaign.create(tmp_path / "Other.pantheon", "freeform") as made:
        yield made


def attach(campaign, name, data, holder=None):
    (path := campaign.path.with_name(name)).write_bytes(data)
    attached_files.attach(campaign, holder and holder.id, [path])
    return records.find(campaign, name)


def contents(campaign, name):
    return attached_files.open_contents(campaign, records.find(campaign, name)).read()


def parts(campaign):
    return campaign.read.select("SELECT count(*) FROM file_parts")[0][0]


@pytest.mark.parametrize("size", [0, 1, PART_BYTES - 1, PART_BYTES, PART_BYTES + 1, 2 * PART_BYTES])
def test_a_file_of_any_length_is_stored_once_and_read_from_anywhere(campaign, size):
    record = attach(campaign, "Book.pdf", BOOK[:size])
    stored = parts(campaign)
    attach(campaign, "Again.pdf", BOOK[:size])
    assert contents(campaign, "Again.pdf") == BOOK[:size] and parts(campaign) == stored
    stream, chance = attached_files.open_contents(campaign, record), random.Random(size)
    for _ in range(10):
        at, length = stream.seek(chance.randrange(size + 2)), chance.randrange(PART_BYTES)
        assert stream.read(length) == BOOK[:size][at : at + length]


def test_undo_rename_merge_and_the_past(campaign):
    port, town = add(campaign, "place", "Port", "[[Book.pdf#page=12]]"), add(campaign, "place", "Town")
    book = attach(campaign, "Book.pdf", BOOK, port)
    assert not book.shared
    campaign.undo()
    assert not attached_files.attached_to(campaign, port.id)
    campaign.redo()
    position = campaign.journal.position()
    change(campaign, book, name="Rules")
    merging.merge(campaign, port.id, town.id)
    assert [entry.name for entry in attached_files.attached_to(campaign, town.id)] == ["Rules"]
    assert "#page=12" in campaign.record(town.id).body and links_of(campaign, "Town") == ["Rules"]
    with past.as_of(campaign, position) as then:
        assert contents(then, "Book.pdf") == BOOK
        assert len(then.read.connection.serialize()) < PART_BYTES


def test_a_file_that_is_too_large_cancelled_or_changing_leaves_nothing(campaign, tmp_path):
    with (path := tmp_path / "Film.mp4").open("wb") as file:
        file.truncate((MOST_MEGABYTES << 20) + 1)
    with pytest.raises(UserError, match="larger than 1,000 MB"):
        attached_files.attach(campaign, None, [path])
    path.write_bytes(BOOK * 4)
    with closing(attached_files.attach_in_steps(campaign, None, [path])) as steps:
        assert any(parts(campaign) for _ in steps)
        assert not checking.examine(campaign.path).faults  # as after a power cut
    assert not parts(campaign)
    steps = attached_files.attach_in_steps(campaign, None, [path])
    next(steps)
    with path.open("r+b") as file:
        file.write(b"changed")
    with pytest.raises(UserError, match="changed while"):
        list(steps)
    assert not parts(campaign) and not campaign.read.records([ATTACHED_FILE])


def test_a_spoilt_file_is_found_and_salvaged_from_a_backup(campaign, tmp_path):
    attach(campaign, "Book.pdf", BOOK)
    attach(campaign, "Song.mp3", b"la la")
    backup = backups.take(campaign.path, "asked").path
    with closing(sqlite3.connect(campaign.path)) as raw, raw:
        raw.execute("UPDATE file_parts SET data = zeroblob(length(data)) WHERE start = ?", [PART_BYTES])
    assert checking.examine(campaign.path).faults == ["Some attached files are spoilt (1)."]
    campaign.close()
    assert salvage.salvage(campaign.path, tmp_path / "A.pantheon", [], ignore_progress).without_files == [
        "Book.pdf"
    ]
    assert checking.examine(tmp_path / "A.pantheon").lost_files == ["Book.pdf"]
    salvage.salvage(campaign.path, tmp_path / "B.pantheon", [backup], ignore_progress)
    with Campaign.open(tmp_path / "B.pantheon") as saved:
        assert (contents(saved, "Book.pdf"), contents(saved, "Song.mp3")) == (BOOK, b"la la")


def test_a_purge_drops_only_what_nothing_can_bring_back(campaign):
    attach(campaign, "Song.mp3", b"la la")
    attach(campaign, "Book.pdf", BOOK)
    campaign.undo()
    purging.purge_history(campaign.store, campaign.journal.position(), False)
    assert parts(campaign) == 1 and contents(campaign, "Song.mp3") == b"la la"


@pytest.mark.parametrize(("form", "name"), [("json", "a.json"), ("markdown", "a"), ("markdown", "a.zip")])
def test_files_go_out_and_come_back_unchanged(campaign, other, form, name):
    port = add(campaign, "place", "Port", "[[Book.pdf#page=2]]")
    files = {"Book.pdf": BOOK, "Plan.md": b"# No note", "a.csv": b"a,b\n1,2", "a.png": png(), "Empty": b""}
    for title, data in files.items():
        attach(campaign, title, data, port)
    out = send(campaign, form, name)
    assert not bring(other, out).by_file("skipped")
    assert other.read.records() == campaign.read.records()
    assert {title: contents(other, title) for title in files} == files
    before = campaign.read.records()
    bring(campaign, out)
    assert campaign.read.records() == before


def test_json_that_another_program_has_laid_out_anew(campaign, other):
    attach(campaign, "Book.pdf", BOOK)
    out = send(campaign, "json", "a.json")
    out.write_text(json.dumps(json.loads(out.read_bytes())))
    bring(other, out)
    assert contents(other, "Book.pdf") == BOOK


def test_memory_does_not_grow_with_the_file(campaign, other, tmp_path):
    (path := tmp_path / "Book.pdf").write_bytes(BOOK * 16)
    bring(other, send(campaign, "json", "warm.json"))
    tracemalloc.start()
    try:
        attached_files.attach(campaign, None, [path])
        bring(other, send(campaign, "json", "a.json"))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < path.stat().st_size / 2 and contents(other, "Book.pdf") == BOOK * 16


def test_an_adventure_takes_its_files_along(campaign, other, tmp_path):
    attach(campaign, "Song.mp3", b"la", add(campaign, "place", "Port"))
    attach(campaign, "Book.pdf", BOOK, quest := add(campaign, "adventure", "Quest", "[[Port]]"))
    attach(campaign, "Diary.txt", b"mine")
    adventure_files.save(campaign, quest.id, path := tmp_path / f"Quest{adventure_files.SUFFIX}")
    adventure_files.load(other, path)
    assert (contents(other, "Book.pdf"), contents(other, "Song.mp3"), parts(other)) == (BOOK, b"la", 4)


@pytest.mark.parametrize("as_archive", [False, True])
def test_a_vault_keeps_its_other_files_and_a_second_import_updates_them(campaign, tmp_path, as_archive):
    files = {
        "Port.md": "[[Books/Book.pdf#page=3|the rules]] [a song](Song%20A.mp3) ![[used.png]]\n\n![[Plot.canvas]]",
        "Books/Book.pdf": BOOK,
        "Song A.mp3": b"la",
        "Plot.canvas": b"{}",
        "used.png": png(),
        "spare.png": png("blue"),
    }

    def source():
        if as_archive:
            (tmp_path / "Vault.zip").write_bytes(zipped(files))
            return tmp_path / "Vault.zip"
        return write(tmp_path / "Vault", files)

    assert not bring(campaign, source()).notices
    assert sorted(links_of(campaign, "Port")) == ["Book.pdf", "Plot.canvas", "Song A.mp3"]
    assert records.find(campaign, "Port").body.endswith("![[Plot.canvas]]")
    files |= {"Song A.mp3": b"la la", "spare.png": png("green")}
    bring(campaign, source())
    kept = {record.name: contents(campaign, record.name) for record in campaign.read.records([ATTACHED_FILE])}
    assert kept == {
        name.removeprefix("Books/"): files[name] for name in files.keys() - {"Port.md", "used.png"}
    }


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_players_get_shared_files_but_never_a_fogged_maps_picture(campaign, other, form):
    chart = png("blue")
    add(campaign, "map", "Chart", portrait=keep_picture(campaign, chart), fog=LEFT_HALF)
    attach(campaign, "Plot.txt", b"secret")
    add(campaign, "note", "Rules", "[[Book.pdf#page=2&hidden]]", shared=True)
    for name, data in (("Book.pdf", BOOK), ("Chart.png", chart), ("Seal.svg", b"<svg><script/></svg>")):
        change(campaign, attach(campaign, name, data), shared=True)
    with zipfile.ZipFile(out := send(campaign, form, "a.zip", players=True)) as archive:
        written = {name.rpartition("/")[2]: archive.read(name) for name in archive.namelist()}
    assert written["Book.pdf"] == BOOK and not {chart, b"secret"} & set(written.values())
    if form == "html":
        assert any(b'/Book.pdf#page=2"' in page for page in written.values())
        assert "Seal.svg" not in written and zipfile.ZipFile(io.BytesIO(written["Seal.svg.zip"])).read(
            "Seal.svg"
        )
    else:
        bring(other, out)
        assert contents(other, "Book.pdf") == BOOK
        assert records.find(other, "Rules").body == "[[Book.pdf#page=2]]"


def test_a_name_cannot_turn_a_file_into_a_program():
    assert AttachedFile("", "pdf", 1).file_name("Book.exe") == "Book.exe.pdf"
    assert AttachedFile("", "", 1).file_name("Book.exe") == "Book exe"
    assert all(AttachedFile("", ending, 1).could_run for ending in ("", "exe", "lnk", "html", "svg", "docm"))


def avif():
    Image.new("RGB", (90, 60), "red").save(encoded := io.BytesIO(), "AVIF")
    return encoded.getvalue()


@pytest.mark.parametrize("ending", ["avif", "svg"])
def test_avif_and_svg_are_pictures_that_take_fog(campaign, ending):
    data = avif() if ending == "avif" else SVG.format('<rect width="9" height="6" fill="red"/>').encode()
    bring_files(campaign, {"Port.md": f"![[a.{ending}]]", f"a.{ending}": data})
    assert "picture:" in records.find(campaign, "Port").body
    assert [path.read_bytes() for path in send(campaign, "markdown").rglob(f"*.{ending}")] == [data]
    add(campaign, "map", "Chart", portrait=(digest := keep_picture(campaign, data)), fog=LEFT_HALF)
    seen = open_picture(PlayerPictures(campaign.read).picture(digest)[0])
    assert seen.getpixel((5, 5)) == FOG_COLOUR and seen.getpixel((seen.width - 5, 5))[0] > 240


@pytest.mark.parametrize(
    "shape",
    [
        '<image width="9" height="6" href="{}"/>',
        '<image width="9" height="6" x:href="{}"/>',
        '<filter id="f"><feImage href="{}"/></filter><rect width="9" height="6" filter="url(#f)"/>',
    ],
)
def test_an_svg_reads_no_other_file(tmp_path, shape):
    (private := tmp_path / "private.png").write_bytes(png())
    assert open_picture(SVG.format(shape.format(private)).encode()).getbbox() is None


def test_an_svg_keeps_its_words_in_a_font_that_is_not_here():
    assert open_picture(
        SVG.format('<text y="5" font-size="4" font-family="Zzz">Hi</text>').encode()
    ).getbbox()


def test_a_campaign_that_lies_in_the_vault_is_not_attached_to_itself(campaign, tmp_path):
    write(tmp_path, {"Port.md": "A port."})
    assert campaign.path.name in bring(campaign, campaign.path.parent).by_file("skipped")
    assert not campaign.read.records([ATTACHED_FILE])
