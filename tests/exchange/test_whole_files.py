"""Every output is written whole, and destroys nothing that it did not make."""

import os
import stat
import threading
import zipfile
from pathlib import Path

import pytest

from pantheon_desktop.campaign import designs, records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world import adventure_files
from pantheon_desktop.exchange.pipeline.output import destination
from pantheon_desktop.model import whole_files
from pantheon_desktop.model.designs import BARE, Design
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import Field, Section
from pantheon_desktop.printing.jobs import saving
from pantheon_desktop.printing.jobs.catalogue import PrintRequest
from pantheon_desktop.printing.jobs.run import make_pdfs
from tests.exchange.sources import send
from tests.helpers import add, change

posix = pytest.mark.skipif(
    os.name != "posix", reason="Windows has no such pipes or modes, and links need a privilege"
)
SHIP = Design("ship", "Ship", BARE, "", (Section("facts", (Field("oars", "number"),)),))
WRITERS = {
    "out.pdf": lambda boar, path: saving.save(path, make_pdfs(boar, PrintRequest("worksheet")).files),
    "out.csv": lambda boar, path: send(boar, "csv", path, kind="deity"),
    "out.json": lambda boar, path: send(boar, "json", path),
    "out.zip": lambda boar, path: send(boar, "markdown", path),
    "out.sheet": lambda _, path: designs.write_file(SHIP, path),
    f"out{adventure_files.SUFFIX}": lambda boar, path: adventure_files.save(
        boar, boar.read.summaries(["adventure"])[0].id, path
    ),
}


def snapshot(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@posix
@pytest.mark.parametrize("name", WRITERS)
def test_a_link_is_written_through_and_permissions_are_kept(boar, tmp_path, name):
    (tmp_path / "far").mkdir()
    (link := tmp_path / name).symlink_to(real := tmp_path / "far" / name)
    WRITERS[name](boar, link)
    real.chmod(0o640)
    first = real.stat().st_ino
    WRITERS[name](boar, link)
    assert link.is_symlink() and list(real.parent.iterdir()) == [real] and real.stat().st_size > 50
    assert real.stat().st_ino != first and stat.S_IMODE(real.stat().st_mode) == 0o640


@posix
@pytest.mark.parametrize("name", WRITERS)
def test_a_pipe_is_written_through(boar, tmp_path, name):
    os.mkfifo(pipe := tmp_path / name)
    got = []
    (reader := threading.Thread(target=lambda: got.append(pipe.read_bytes()), daemon=True)).start()
    WRITERS[name](boar, pipe)
    reader.join(10)
    assert pipe.is_fifo() and len(got[0]) > 50


@pytest.mark.parametrize("name", WRITERS)
def test_nothing_replaces_a_campaign_under_any_name(boar, tmp_path, name):
    add(boar, "note", "Work")
    before = boar.path.read_bytes()
    (renamed := tmp_path / name).write_bytes(before)
    paths = [renamed]
    if os.name == "posix":
        (link := tmp_path / f"link-{name}").symlink_to(boar.path)
        paths.append(link)
    for path in paths:
        with pytest.raises(UserError, match="is a campaign"):
            WRITERS[name](boar, path)
        assert path.read_bytes() == before


def test_a_damaged_campaign_is_spared_too(tmp_path):
    (damaged := tmp_path / "Old.pantheon").write_bytes(bytes(4096))
    with pytest.raises(UserError, match="is a campaign"):
        whole_files.write_bytes(damaged, b"new")


def test_an_adventure_file_that_was_worked_in_is_spared(boar, tmp_path):
    save = WRITERS[name := f"out{adventure_files.SUFFIX}"]
    save(boar, tmp_path / name)
    with Campaign.open(tmp_path / name) as opened:
        add(opened, "note", "Work")
    with pytest.raises(UserError, match="is a campaign"):
        save(boar, tmp_path / name)


@pytest.mark.parametrize(
    ("form", "name", "options"),
    [
        ("csv", "gods.csv", {"kind": "deity"}),
        ("csv", "gods.csv", {"kind": "deity", "players": True}),
        ("json", "all.json", {}),
        *((form, "out.zip", {}) for form in ("csv", "markdown", "html")),
    ],
)
def test_an_export_in_one_file_replaces_only_an_untouched_export(boar, form, name, options):
    first = send(boar, form, name, **options).read_bytes()
    change(boar, records.find(boar, "Selene"), body="Changed.", shared=True)
    out = send(boar, form, name, **options)
    assert out.read_bytes() != first
    if name.endswith(".zip"):
        with zipfile.ZipFile(out, "a") as archive:
            archive.writestr("Mine.md", "My own")
    else:
        out.write_bytes(out.read_bytes().replace(b"Changed.", b"My own"))
    edited = out.read_bytes()
    with pytest.raises(UserError, match="edited since"):
        send(boar, form, name, **options)
    assert out.read_bytes() == edited


def test_the_players_half_of_a_pack_replaces_only_our_own_pdf(boar, tmp_path):
    files = make_pdfs(boar, PrintRequest("pack", for_gm=True)).files
    for _ in range(2):
        _, players = saving.save(tmp_path / "x.pdf", files)
    players.write_bytes(b"%PDF-1.4 a bought handout")
    with pytest.raises(UserError, match="would replace"):
        saving.save(tmp_path / "x.pdf", files)
    assert players.read_bytes().endswith(b"handout")


OLD = {"a.md": b"old a", "Gods/b.md": b"old b", "gone.md": b"hidden since"}
NEW = {"a.md": b"new a", "Gods/b.md": b"new b", "c.md": b"new c"}


@pytest.fixture
def vault(tmp_path):
    destination.save(out := tmp_path / "vault", iter(OLD.items()), False)
    (out / ".obsidian").mkdir()
    for litter in ("desktop.ini", "Gods/Thumbs.db"):
        (out / litter).write_text("A file manager's")
    return out


def test_a_folder_keeps_its_hidden_files_and_permissions(vault):
    (vault / "a.md").chmod(0o600)
    mode = (vault / "a.md").stat().st_mode
    destination.save(vault, iter(NEW.items()), False)
    assert {name: (vault / name).read_bytes() for name in NEW} == NEW
    assert {entry.name for entry in vault.iterdir()} == {
        ".obsidian",
        destination.MANIFEST,
        "desktop.ini",
        "a.md",
        "c.md",
        "Gods",
    }
    assert (vault / "a.md").stat().st_mode == mode


def test_read_only_marks_leave_nothing_of_the_earlier_export_behind(vault):
    for marked in ("Gods/Thumbs.db", "gone.md", "Gods"):
        (vault / marked).chmod(0o500)
    for _ in range(2):
        destination.save(vault, iter(NEW.items()), False)
        assert not list(vault.glob(f"*{whole_files.UNFINISHED}"))


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to move a file that is open")
@pytest.mark.parametrize("name", ["a.md", "gone.md"])
def test_a_file_that_is_open_elsewhere_leaves_the_earlier_folder_whole(vault, name):
    before = snapshot(vault.parent)
    with (vault / name).open("rb"), pytest.raises(UserError, match="open in another program"):
        destination.save(vault, iter(NEW.items()), False)
    assert snapshot(vault.parent) == before


def test_a_renamed_note_counts_as_an_edit(vault):
    (vault / "a.md").rename(vault / "Gods" / "Mine.md")
    with pytest.raises(UserError, match=r"Mine\.md"):
        destination.save(vault, iter(NEW.items()), False)


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("failing", range(8))
def test_a_failure_at_any_step_leaves_the_earlier_folder_whole(vault, monkeypatch, failing, killed):
    before, rename, steps = snapshot(vault.parent), Path.rename, iter(range(100))

    def locked(path, target):
        if next(steps) == failing:
            raise PermissionError(13, "In use")
        return rename(path, target)

    with monkeypatch.context() as patch, pytest.raises(UserError, match="open in another program"):
        patch.setattr(Path, "rename", locked)
        if killed:
            patch.setattr(whole_files, "discard_drafts", lambda _: None)
        destination.save(vault, iter(NEW.items()), False)
    if killed:
        whole_files.discard_drafts(vault)
    assert snapshot(vault.parent) == before


@pytest.mark.parametrize("name", ["out", "out.zip"])
def test_a_failure_half_way_leaves_the_earlier_export_whole(tmp_path, name):
    def failing():
        yield "a.md", b"new"
        raise OSError(28, "No space left on device")

    destination.save(tmp_path / name, iter(OLD.items()), False)
    before = snapshot(tmp_path)
    with pytest.raises(UserError, match="No space left"):
        destination.save(tmp_path / name, failing(), False)
    assert snapshot(tmp_path) == before
