"""What every format promises. A new one is added to SOURCES, or to FORMATS, and must then pass all of this."""

import json
import os
import zipfile

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from pantheon_desktop.campaign import designs, records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.links import link_for, outgoing
from pantheon_desktop.campaign.pictures import keep_picture
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.campaign.world import clock
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.exchange import imports
from pantheon_desktop.exchange.formats import FORMATS
from pantheon_desktop.exchange.pipeline.planning import applying
from pantheon_desktop.exchange.pipeline.report import ImportChoices
from pantheon_desktop.markup.inline import picture_source
from pantheon_desktop.model.designs import BARE, Design
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import Field, Section
from pantheon_desktop.rules.calendar import presets
from tests.exchange.calendars.files import calendarium, dated, fantasy, ruled
from tests.exchange.foundry.test_journals import page
from tests.exchange.html.test_pages import web_archive
from tests.exchange.kanka.exports import entity
from tests.exchange.notion import exports as notion
from tests.exchange.sources import bring, bring_files, everything, png, said, send, workbook, write
from tests.exchange.word.documents import docx, paragraph
from tests.helpers import add, change

# For each format: its file's name, its content with a given word in it, and a damaged one.
SOURCES = {
    "note": ("Ion.md", lambda word: f"---\ntags: [place]\n---\nA {word} port.", b"GIF89a\0\0"),
    "csv": ("places.csv", lambda word: f"Name,Text\nIon,A {word} port.", 'Name,Text\nIon,"open'),
    "tsv": ("places.tsv", lambda word: f"Name\tText\nIon\tA {word} port.", "Name\tText\n"),
    "xlsx": ("places.xlsx", lambda word: workbook(A=[["Name", "Text"], ["Ion", f"A {word} port."]]), "PK"),
    "typed table": ("t.txt", lambda word: f"d2 Ion\n### A {word} port.\n1 Gulls\n2 Fog", b"1 a\n2 b\0\n3 c"),
    "foundry": (
        "t.json",
        lambda word: json.dumps({"name": "Ion", "description": f"A {word} port.", "results": ["Fog"]}),
        '{"name": "Ion", "results": [',
    ),
    "foundry journal": (
        "j.json",
        lambda word: json.dumps({"name": "Ion", "pages": [page("a" * 16, "Ion", f"<p>A {word} port.</p>")]}),
        '{"name": "Ion", "pages": [',
    ),
    "foundry database": (
        "j.db",
        lambda word: json.dumps({"_id": "a" * 16, "name": "Ion", "content": f"<p>A {word} port.</p>"}),
        '{"name": "Ion"}\n{',
    ),
    "kanka": (
        "ion_1.json",
        lambda word: "".join(entity("locations", 1, "Ion", f"<p>A {word} port.</p>").values()),
        '{"entity": {"name": "Ion"}}',
    ),
    "calendarium": (
        "data.json",
        lambda word: calendarium([dated("Ion", 7, 0, 1, description=f"A {word} port.")]),
        calendarium(today=("soon", 0, 1)),
    ),
    "fantasy calendar": (
        "c.json",
        lambda word: fantasy([ruled("Ion", ("Date", 7, 0, 1), text=f"<p>A {word} port.</p>")]),
        fantasy(today=("soon", 0, 1)),
    ),
    "creatures": (
        "c.json",
        lambda word: json.dumps([{"name": "Ion", "ac": 9, "hp": 4, "desc": f"A {word} port."}]),
        '[{"name": "Ion", "hp"',
    ),
    "stat block": ("c.md", lambda word: f"```statblock\nname: Ion\nhp: 4\ndesc: A {word} port.\n```", b"\0"),
    "word": ("Ion.docx", lambda word: docx(paragraph(f"A {word} port.")), "PK"),
    "html": ("Ion.html", lambda word: f"<p>A {word} port.</p>", "<p></p>"),
    "web archive": ("Ion.mht", lambda word: web_archive(("Ion", f"<p>A {word} port.</p>")), "Subject: Ion"),
    "notion": (f"Ion {notion.ION}.md", lambda word: f"# Ion\n\nA {word} port.", b"# Ion\0"),
    "notion page": (f"Ion {notion.ION}.html", lambda word: notion.page("Ion", f"A {word} port."), b"\0"),
    "azgaar": ("r.csv", lambda word: f"Id,Name,Type,Supreme Deity\n1,Tide,A {word} port,Ion", 'Id,"Name'),
}
RETURNING = [name for name, form in FORMATS.items() if form.for_gm]
FOR_PLAYERS = [name for name, form in FORMATS.items() if form.for_players]


@pytest.fixture(params=SOURCES)
def version(request):
    name, content, damaged = SOURCES[request.param]
    return lambda word: {name: content(word)} if word else {f"bad {name}": damaged}


@pytest.fixture
def empty(tmp_path):
    (tmp_path / "other").mkdir()
    with Campaign.create(tmp_path / "other" / "Empty.pantheon", "pantheon") as made:
        yield made


def out_name(form):
    return "out.json" if form == "json" else "out"


def test_an_import_is_one_undo_step_and_arrives_unshared(campaign, version):
    bring_files(campaign, version("busy"))
    [record] = everything(campaign)
    assert (record.name, record.shared) == ("Ion", False) and "A busy port" in record.body
    assert [entry.id for entry in campaign.read.search.names("ion")] == [record.id]
    campaign.undo()
    assert not everything(campaign) and not campaign.read.search.names("ion") and not campaign.next_undo()
    assert bring_files(campaign, version("busy")).count("added") == 1


def test_a_preview_and_a_cancelled_import_change_nothing(campaign, version, tmp_path):
    before = campaign.path.read_bytes()
    plan = imports.prepare(campaign, [write(tmp_path / "in", version("busy"))], ImportChoices())
    assert [(line.name, line.outcome) for line in plan.report.lines] == [("Ion", "added")]

    def cancel(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        applying.apply(campaign, plan, cancel)
    assert campaign.path.read_bytes() == before
    add(campaign, "note", "Meanwhile")
    with pytest.raises(UserError, match="changed since"):
        applying.apply(campaign, plan)


def test_importing_the_same_source_twice_makes_no_duplicates_and_no_edit(campaign, version):
    bring_files(campaign, version("busy"))
    position = campaign.journal.position()
    assert bring_files(campaign, version("busy")).count("unchanged") == 1
    assert len(everything(campaign)) == 1 and campaign.journal.position() == position


def test_a_changed_source_updates_what_the_gm_has_not_touched(campaign, version):
    bring_files(campaign, version("busy"))
    change(campaign, records.find(campaign, "Ion"), name="Old Ion", tags=("mine",))
    assert bring_files(campaign, version("silted")).count("updated") == 1
    [record] = everything(campaign)
    assert (record.name, record.tags) == ("Old Ion", ("mine",)) and "silted" in record.body
    campaign.undo()
    assert bring_files(campaign, version("silted")).count("updated") == 1


def test_the_gms_later_edit_is_kept_and_the_clash_reported(campaign, version):
    bring_files(campaign, version("busy"))
    change(campaign, records.find(campaign, "Ion"), body="My own words.")
    assert bring_files(campaign, version("busy")).count("unchanged") == 1
    report = bring_files(campaign, version("silted"))
    assert [record.body for record in everything(campaign)] == ["My own words."]
    assert "differs in" in said(report, "kept") and "Text" in said(report, "kept")
    bring_files(campaign, version("silted"), on_clash="replace")
    assert "silted" in records.find(campaign, "Ion").body


def test_a_record_in_the_trash_stays_there(campaign, version):
    bring_files(campaign, version("busy"))
    change(campaign, records.find(campaign, "Ion"), trashed=True)
    assert "in the trash" in said(bring_files(campaign, version("busy")), "kept")
    assert not everything(campaign)


def test_one_bad_file_is_named_and_does_not_stop_the_rest(campaign, version):
    [bad] = version("")
    with pytest.raises(UserError, match=f"Nothing can be imported. “{bad}”: (It|Row)"):
        bring_files(campaign, version(""))
    report = bring_files(campaign, version("busy"))
    assert report.count("added") == 1 and list(report.by_file("skipped")) == [bad]


def furnish(campaign):
    """A campaign with something of everything that an export could lose."""
    fields = (
        Field("launched", "date"),
        Field("oars", "number"),
        Field("afloat", "flag"),
        Field("port", "reference"),
    )
    designs.save(campaign, Design("ship", "Ship", BARE, "", (Section("facts", fields),)))
    clock.set_calendar(campaign, list(presets().values())[-1], {})
    picture, home = keep_picture(campaign, png()), records.find(campaign, "Ion")
    launched = campaign.calendar.show(campaign.today)
    add(
        campaign,
        "ship",
        "Argo",
        launched=launched,
        oars=50,
        afloat=False,
        port=home.id,
        kind_of="=1+1",
        worth=1.5,
    )
    body = f"{picture_source(picture)}\n\n## Secrets\nOpenly so: [[kallisto]], [[Ion#Docks|the docks]], [[Nowhere]]."
    change(
        campaign,
        add(campaign, "place", "Quay", body, portrait=picture, odd=["a, b", {"c": 1}]),
        parent=home.id,
    )
    return picture


@pytest.mark.parametrize("form", RETURNING)
def test_an_export_comes_back_as_the_same_records_with_its_sheets_calendar_and_pictures(boar, empty, form):
    picture = furnish(boar)
    report = bring(empty, out := send(boar, form, out_name(form)))
    assert everything(empty) == everything(boar) and not said(report)
    assert (empty.settings_record, empty.calendar, empty.kinds) == (
        boar.settings_record,
        boar.calendar,
        boar.kinds,
    )
    assert empty.read.picture(picture)[0] == png()
    assert bring(boar, out).count("unchanged") == len(everything(boar))


@pytest.mark.parametrize("form", RETURNING)
def test_a_campaign_in_use_keeps_its_settings_and_takes_nothing_as_shared(boar, campaign, form):
    own, before = add(campaign, "deity", "Selene", "Mine."), campaign.settings_record
    report = bring(campaign, send(boar, form, out_name(form)))
    assert campaign.settings_record == before and campaign.record(own.id) == own
    assert not any(record.shared for record in everything(campaign))
    assert "Selene is in the campaign already" in said(report, "kept")
    assert own.id in [entry.id for entry in outgoing(campaign.read, records.find(campaign, "Kallisto"))]


@pytest.mark.parametrize("form", RETURNING)
def test_awkward_names_survive_with_every_link(campaign, empty, form):
    names = [
        "Selene's Pool",
        "Ion/Port",
        "CON",
        "Arges",
        "Arges",
        "arges",
        ".hidden",
        "a#b|c",
        "x.md",
        "月" * 200,
    ]
    made = [add(campaign, "place", name, f"Number {at}") for at, name in enumerate(names)]
    index = add(
        campaign, "note", "Index", " ".join(link_for(campaign.read, record).source() for record in made)
    )
    bring(empty, send(campaign, form, out_name(form)))
    assert [entry.id for entry in outgoing(empty.read, empty.record(index.id))] == [
        record.id for record in made
    ]
    assert everything(empty) == everything(campaign) and not empty.read.dangling()
    assert empty.read.count("place") == len(empty.read.search.everything("number", 50)) == len(names)


PIECES = [
    "[[Ion]]",
    "[[ion|it]]",
    "[[Gone]]",
    "\n",
    "\r\n",
    "---",
    "'",
    '"',
    "=",
    "|",
    ";",
    ",",
    " ",
    "#",
    "- ",
    ": ",
]
PIECES += [
    "007",
    "1e5",
    "1.50",
    "true",
    "no",
    "null",
    "json:",
    "%%",
    "`",
    "## GM Notes\n",
    "<b>",
    "[a](b.md)",
    "\t",
]
TEXT = st.lists(st.sampled_from(PIECES) | st.text(st.characters(codec="utf-8"), max_size=3), max_size=6).map(
    "".join
)
VALUE = st.recursive(
    TEXT | st.integers(-(10**12), 10**12) | st.booleans() | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=4,
)
KEYS = st.sampled_from(
    ["wealth", "species", "rivals", "type", "name", "kind", "tags", "text", "Odd key", "shared"]
)
WORDS = st.lists(TEXT.filter(str.strip), max_size=2, unique=True).map(tuple)
RECORD = st.tuples(
    st.sampled_from(["nation", "note"]), TEXT, st.dictionaries(KEYS, VALUE, max_size=4), TEXT, WORDS, WORDS
)


@pytest.mark.parametrize("form", RETURNING)
@settings(
    max_examples=int(os.environ.get("FUZZ_RUNS", 200)) // 25,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(st.lists(RECORD, min_size=4, max_size=8))
def test_any_records_come_back_unchanged(tmp_path_factory, form, wanted):
    folder = tmp_path_factory.mktemp("trip")
    with (
        Campaign.create(folder / "a.pantheon", "pantheon") as here,
        Campaign.create(folder / "b.pantheon", "agon-d6") as there,
    ):
        with here.edit("Fill") as edit:
            records.create(edit, "place", "Ion")
            for kind, name, fields, body, aliases, tags in wanted:
                records.create(edit, kind, name, fields, body, aliases=aliases, tags=tags)
        bring(there, send(here, form, out_name(form)))
        for came, went in zip(everything(there), everything(here), strict=True):
            assert came == went


@pytest.mark.parametrize("form", FOR_PLAYERS)
def test_the_players_form_does_not_change_with_the_secrets(boar, form):
    first = send(boar, form, "first.zip", players=True).read_bytes()
    hero = records.find(boar, "Kallisto")
    change(boar, hero, {"plot": "MARKER"}, body=hero.body + "\n\n> [!secret]\n> MARKER", tags=("MARKER",))
    add(boar, "character", "Kallisto of Tegea", "MARKER")
    assert send(boar, form, "second.zip", players=True).read_bytes() == first
    with zipfile.ZipFile(boar.path.parent / "first.zip") as archive:
        everything_in_it = b"".join(map(archive.read, archive.namelist()))
    assert b"learned to shoot" in everything_in_it and hero.id.encode() not in everything_in_it


@pytest.mark.parametrize("form", FOR_PLAYERS)
def test_an_export_replaces_only_an_untouched_export(boar, form):
    out = send(boar, form, players=True)
    change(boar, records.find(boar, "Theron"), shared=False)
    send(boar, form, players=True)
    files = [path for path in out.rglob("*") if path.is_file() and not path.name.startswith(".")]
    assert not any(b"won the footrace" in path.read_bytes() for path in files)
    files[0].write_text("My own edit")
    with pytest.raises(UserError, match="edited since"):
        send(boar, form, players=True)
    assert files[0].read_text() == "My own edit"


@pytest.mark.parametrize("form", FORMATS)
def test_an_export_never_lands_on_the_campaign_or_leaves_half_of_itself(boar, form):
    before = sorted(boar.path.parent.iterdir()), boar.path.read_bytes()
    for name in (boar.path.name, "missing/out"):
        with pytest.raises(UserError, match=r"exists already|is a campaign|cannot be written"):
            send(boar, form, name)
    assert (sorted(boar.path.parent.iterdir()), boar.path.read_bytes()) == before


def test_json_holds_the_trash_the_fight_and_the_log_and_round_trips_to_the_byte(boar, empty):
    furnish(boar)
    combat.add_without_record(boar, "Wolf", {}, RandomDice(1), count=2)
    change(boar, records.find(boar, "Kallisto"), {"glory": 3})
    change(boar, records.find(boar, "Theron"), trashed=True)
    bring(empty, first := send(boar, "json", "out.json"))
    assert send(empty, "json", "out.json").read_bytes() == first.read_bytes()
    assert empty.read.trash() == boar.read.trash() != [] and empty.read.get("fight") == boar.read.get("fight")
    assert [e.text for e in empty.read.log.latest()] == [e.text for e in boar.read.log.latest()] != []
    with pytest.raises(UserError, match="no players’ form"):
        send(boar, "json", players=True)
