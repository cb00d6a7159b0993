"""Other people's real files."""

import io
import json
import re
import zipfile

import pytest
from msgspec.structs import replace

from pantheon_desktop.audience.views import player_view
from pantheon_desktop.campaign import relations
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world.events import dated_events
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.exchange.formats import FORMATS
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import ATTACHED_FILE
from pantheon_desktop.rules.tables import read_table
from tests.exchange.sources import bring, bring_files, everything, png, send
from tests.helpers import id_of, printed, text_of
from tests.paths import SAMPLES

pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="The samples are not part of the project.")


@pytest.fixture(scope="module")
def thellade(tmp_path_factory):
    with Campaign.create(tmp_path_factory.mktemp("thellade") / "Thellade.pantheon", "pantheon") as campaign:
        bring(campaign, SAMPLES / "thellade.zip")
        yield campaign


def test_every_file_imports_or_is_told_why_not(campaign):
    refused = {}
    for path in sorted(SAMPLES.rglob("*.*")):
        try:
            assert path.suffix == ".zip" or bring(campaign, path).lines
        except UserError as error:
            refused[path.name] = str(error)
    assert refused.keys() == {path.name for path in SAMPLES.glob("*.json")}
    assert all("neither a Pantheon export" in why for why in refused.values())
    tables = campaign.read.records(["table"])
    assert len(tables) == 10 and all(read_table(table.fields).roll(RandomDice(1)) for table in tables)
    assert not re.search(r"<\w|@UUID|\[\[/r", str([table.fields for table in tables]))


def test_azgaars_world(campaign):
    bring(campaign, sorted((SAMPLES / "azgaar").glob("*.csv")))
    assert [campaign.read.count(kind) for kind in ("nation", "place", "deity")] == [21, 447, 14]
    said = [relations.sentence(campaign, r) for r in relations.of(campaign, id_of(campaign, "Egnia"))]
    assert "Egnia: vassal of Viliersasia" in said and not campaign.read.dangling()


def test_the_commonmark_examples_import_as_notes(campaign):
    examples = json.loads((SAMPLES / "commonmark-0.31.2.json").read_text("utf-8"))
    report = bring_files(campaign, {f"{one['example']}.md": one["markdown"] for one in examples})
    assert report.count("added") == len(examples)


def test_thellade_has_a_record_for_every_note_and_the_portraits_that_are_there(thellade):
    with zipfile.ZipFile(SAMPLES / "thellade.zip") as archive:
        notes = {name: archive.read(name).decode() for name in archive.namelist() if name.endswith(".md")}
        arts = (re.search(r"(?m)^art: (.+)", text) for text in notes.values())
        present = sum(bool(art) and f"Thellade/{art[1]}" in archive.namelist() for art in arts)
    blocks = [record for record in thellade.read.records(["creature"]) if "armour_class" in record.fields]
    assert len(blocks) == 2  # One note holds both.
    assert len(everything(thellade)) - thellade.read.count(ATTACHED_FILE) - len(blocks) == len(notes) == 1455
    assert thellade.read.count("deity") == 23
    assert not any({"strength", "status"} & r.fields.keys() for r in thellade.read.records(["character"]))
    portraits = [r.fields["portrait"] for r in everything(thellade) if "portrait" in r.fields]
    assert len(portraits) >= present > 0 and all(map(thellade.read.thumbnail, portraits))


def test_thellades_events_are_dated_and_its_calendar_gives_them_their_days(thellade):
    assert [bool(one.first) for one in dated_events(thellade)] == [True] * 21
    bring(thellade, SAMPLES / "calendars" / "calendarium-thellade.json")
    found = [one for one in dated_events(thellade) if "startdate" in one.record.fields]
    thellade.undo()
    assert (len(found), found[0].written, found[-1].written) == (21, "15 Dawnmarch −312", "15 Sunreach 212")
    assert [one.written for one in found if not one.first.day] == ["210"]  # Its month is not in the calendar.


def test_a_god_of_thellade_gets_a_portrait_once_the_picture_is_there(campaign, tmp_path):
    with zipfile.ZipFile(SAMPLES / "thellade.zip") as archive:
        note = archive.read(next(name for name in archive.namelist() if name.endswith("/Urrogg.md")))
    bring_files(campaign, {"Urrogg.md": note})
    bring_files(campaign, {"90 Assets/Images/Deities/UrroggTransparent.png": png()})
    [god] = everything(campaign)
    assert god.kind == "deity" and campaign.read.thumbnail(god.fields["portrait"]) and "art" not in god.fields


def test_no_gm_notes_reach_players_once_all_of_thellade_is_shared(thellade):
    with thellade.edit("Share everything") as edit:
        shared = [edit.put(replace(record, shared=True)) for record in everything(thellade)]
    assert sum("GM Notes" in record.body for record in shared) >= 207
    outputs = [repr(player_view(record, thellade.read).body).encode() for record in shared]
    for name in (name for name, form in FORMATS.items() if form.for_players):
        with zipfile.ZipFile(
            io.BytesIO(send(thellade, name, f"{name}.zip", players=True).read_bytes())
        ) as archive:
            outputs += map(archive.read, archive.namelist())
    outputs.append(text_of(printed(thellade, layout="book").pdf).encode())
    assert b"Kanda Isles" in outputs[-1]
    everything_seen = b"".join(outputs)
    assert b"Gateway to the Kanda Isles" in everything_seen
    assert not [
        s for s in (b"GM Notes", b"For secrets, planned events", b"```dataview") if s in everything_seen
    ]
