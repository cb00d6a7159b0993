"""An import knows its source, takes away nothing that the file could not have held, and invents no value."""

import csv
import io
import random
import re
import shutil

import pytest
from msgspec.structs import replace

from pantheon_desktop.campaign import merging, records, relations
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.links import outgoing
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.exchange.pipeline.output.export_contents import checksum
from pantheon_desktop.exchange.pipeline.provenance import token
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.markup.tree import parse
from pantheon_desktop.model.kinds import IMPORTS_ID
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.rules.reading import read_sheet
from tests.exchange.sources import bring, bring_files, everything, png, said, send, workbook, write, zipped
from tests.helpers import add, change, fields_of

KARAK, SEL = "Runs the Anvil.", "Runs the Eel."
TWO_SOURCES = {
    "csv": lambda town, text: (
        f"{town}/NPCs.csv",
        {f"{town}/NPCs.csv": f"Name,Wits,Text\nInnkeeper,3,{text}"},
    ),
    "other names": lambda town, text: (f"{town}.csv", {f"{town}.csv": f"NPC,Wits,Text\nInnkeeper,3,{text}"}),
    "xlsx": lambda town, text: (
        f"{town}/NPCs.xlsx",
        {f"{town}/NPCs.xlsx": workbook(A=[["Name", "Text"], ["Innkeeper", text]])},
    ),
    "folder": lambda town, text: (f"{town}/Notes", {f"{town}/Notes/Innkeeper.md": text}),
    "note": lambda town, text: (f"{town}/Notes/Innkeeper.md", {f"{town}/Notes/Innkeeper.md": text}),
    "other columns": lambda town, text: (
        f"{town}/NPCs.csv",
        {f"{town}/NPCs.csv": f"Name,Wits,{town},Text\nInnkeeper,3,1,{text}"},
    ),
    "zip": lambda town, text: (f"{town}.zip", {f"{town}.zip": zipped({"Notes/Innkeeper.md": text})}),
}


@pytest.fixture
def freeform(tmp_path):
    with Campaign.create(tmp_path / "Any game.pantheon", "freeform") as made:
        yield made


def bodies(campaign):
    return sorted(record.body for record in everything(campaign))


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("form", TWO_SOURCES)
def test_two_sources_with_one_last_name_are_both_kept_and_each_updates_its_own(
    campaign, tmp_path, form, together
):
    def save(town, text):
        name, files = TWO_SOURCES[form](town, text)
        return write(tmp_path, files) / name

    both = [save("Karak", KARAK), save("Sel", SEL)]
    for sources in [both] if together else both:
        report = bring(campaign, sources)
    assert bodies(campaign) == [KARAK, SEL]
    assert len({line.file for line in report.lines}) == 2 if together else "Both are kept" in said(report)
    ids = {record.body: record.id for record in everything(campaign)}
    assert bring(campaign, save("Karak", "Gone north.")).count("updated") == 1
    assert bring(campaign, both).count("unchanged") == 2
    assert [campaign.record(ids[text]).body for text in (KARAK, SEL)] == ["Gone north.", SEL]
    assert tmp_path.name not in str(campaign.read.get(IMPORTS_ID))


@pytest.mark.parametrize("together", [False, True])
def test_two_vaults_keep_their_own_links_and_pictures(campaign, tmp_path, together):
    def save(town, colour, text="Ask [[Innkeeper]]"):
        files = {
            "Innkeeper.md": f"---\ntags: npc\nart: a.png\n---\n{town}",
            f"{town}.md": text,
            "a.png": png(colour),
        }
        return write(tmp_path / town / "Notes", files)

    both = [save("Karak", "red"), save("Sel", "blue")]
    for sources in [both] if together else both:
        bring(campaign, sources)
    assert bring(campaign, save("Karak", "red", "Pay [[Innkeeper]]")).count("updated") == 1
    for town, colour in (("Karak", "red"), ("Sel", "blue")):
        [host] = (campaign.record(e.id) for e in outgoing(campaign.read, records.find(campaign, town)))
        assert host.body == town and campaign.read.picture(host.fields["portrait"])[0] == png(colour)


def test_another_file_in_the_same_place_is_another_source(campaign):
    bring_files(campaign, {"NPCs.csv": f"Name,Text\nInnkeeper,{KARAK}\nOdo,a\nSela,b"})
    bring_files(campaign, {"NPCs.csv": "Name,Text\nInnkeeper,Sells eels.\nHob,c\nMara,d"})
    assert len(everything(campaign)) == 6 and KARAK in bodies(campaign)


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("NPCs.csv", f"Name,Wits,Text\nInnkeeper,3,{KARAK}", "Name,Wits,Text\nInnkeeper,3,"),
        ("NPCs.csv", f"Name,Wits,Text\nInnkeeper,3,{KARAK}", "Name,Wits,Role\nInnkeeper,3,Spy"),
        ("Innkeeper.md", f"---\ntype: npc\n---\n{KARAK}", "---\ntype: npc\n---\n"),
        ("Road.txt", "d2 Road\n1 Wolves\n2 Fog", "d2 Road\n1 Eels\n2 Rain"),
    ],
)
def test_a_namesake_that_says_less_is_not_taken_for_the_same(campaign, tmp_path, name, first, second):
    bring(campaign, write(tmp_path / "Karak" / "Notes", {name: first}))
    [record] = everything(campaign)
    bring(campaign, write(tmp_path / "Sel" / "Notes", {name: second}))
    assert len(everything(campaign)) == 2 and campaign.record(record.id) == record


def test_a_link_to_a_heading_of_the_same_note_is_not_broken(campaign):
    report = bring_files(campaign, {"Ferry.md": "See [[#Tolls]], [them](#Tolls).\n\n## Tolls\nTwo coppers."})
    assert not campaign.read.dangling() and not said(report)
    assert bodies(campaign)[0].startswith("See [[#Tolls]], [[#Tolls|them]].")


def test_the_gm_can_say_that_a_namesake_is_the_same(campaign, tmp_path):
    bring(campaign, write(tmp_path / "a", {"Odo.md": "Old"}))
    bring(campaign, write(tmp_path / "b", {"Odo.md": "New"}), on_clash="replace")
    bring(campaign, write(tmp_path / "b", {"Odo.md": "Newer"}))
    assert bodies(campaign) == ["Newer"]


@pytest.mark.parametrize("how", ["moved", "copied", "renamed", "zipped"])
@pytest.mark.parametrize("as_table", [False, True])
def test_a_source_that_went_elsewhere_and_was_edited_still_updates(campaign, tmp_path, how, as_table):
    def files(text):
        people = {"Odo": text, "Sela": "Mends nets.", "Hob": "Sleeps."}
        rows = "Name,Text\n" + "\n".join(map(",".join, people.items()))
        return {"NPCs.csv": rows} if as_table else {f"{name}.md": body for name, body in people.items()}

    bring(campaign, old := write(tmp_path / "Notes", files("Rows the ferry.")))
    new = tmp_path / "Later" / ("Notes 2" if how == "renamed" else "Notes")
    new.parent.mkdir()
    if how == "zipped":
        new = write(tmp_path, {"backup.zip": zipped(files("Drowned."))}) / "backup.zip"
    else:
        (shutil.copytree if how == "copied" else shutil.move)(old, new)
        write(new, files("Drowned."))
    assert bring(campaign, new).count("updated") == 1
    assert bodies(campaign) == ["Drowned.", "Mends nets.", "Sleeps."]


def test_a_single_file_that_was_moved_and_edited_still_updates(campaign, tmp_path):
    old = write(tmp_path / "a", {"NPCs.csv": "Name,Text\nOdo,Rows the ferry."}) / "NPCs.csv"
    bring(campaign, old)
    old.rename(new := tmp_path / "People.csv")
    new.write_text("Name,Text\nOdo,Rows the old ferry.")
    assert bring(campaign, new).count("updated") == len(everything(campaign)) == 1


def test_what_format_2_imported_is_known_again_and_keeps_its_starting_values(campaign, tmp_path):
    guards = [add(campaign, "character", "Guard", text) for text in ("North gate, asleep", "By the quay")]
    odo = add(campaign, "character", "Odo", "Rows the ferry.")
    odo = change(campaign, odo, tags=("npc",)) or campaign.record(odo.id)

    def memory(origin, key, record):
        parts = {
            "@name": record.name,
            "@body": record.body,
            "@kind": [record.kind, record.sheet],
            **record.fields,
        }
        return [token(origin), token(key), {checksum(key): checksum(value) for key, value in parts.items()}]

    fields = {
        guard.id: memory("NPCs/NPCs", key, guard)
        for guard, key in zip(guards, ("guard", "guard/1"), strict=True)
    }
    with campaign.edit("Import") as edit:
        edit.put(
            Record(
                IMPORTS_ID, IMPORTS_ID, IMPORTS_ID, fields=fields | {odo.id: memory("Notes", "Odo.md", odo)}
            )
        )
    table = (
        write(tmp_path, {"NPCs.csv": 'Name,Text\nGuard,By the quay\nGuard,"North gate, awake"'}) / "NPCs.csv"
    )
    notes = write(tmp_path / "Notes", {"Odo.md": "---\ntags: npc\n---\nRows the old ferry."})
    assert bring(campaign, [table, notes]).count("updated") == 2
    assert [campaign.record(guard.id).body for guard in guards] == ["North gate, awake", "By the quay"]
    assert campaign.record(odo.id) == replace(odo, body="Rows the old ferry.")


@pytest.mark.parametrize("seed", range(12))
def test_rows_of_one_name_stay_themselves_however_the_sheet_is_sorted_and_edited(campaign, seed):
    dice = random.Random(seed)
    rows = [
        ["Guard", f"post{n}", f"motto{n}", "Human", dice.randint(1, 3)] for n in range(dice.randint(2, 6))
    ]
    header, known = ["Name", "Post", "Motto", "Species", "Wits"], {}
    for turn in range(5):
        bring_files(campaign, {"NPCs.csv": "\n".join(",".join(map(str, row)) for row in (header, *rows))})
        found = {record.fields["post"]: record for record in everything(campaign)}
        assert len(found) == len(everything(campaign)) and known.keys() <= found.keys()
        assert all(known.setdefault(post, record.id) == record.id for post, record in found.items())
        assert all(
            [found[row[1]].fields[key] for key in ("motto", "wits")] == [row[2], row[4]] for row in rows
        )
        dice.shuffle(rows)
        dice.choice(rows)[dice.choice((2, 4))] = dice.randint(4, 6)
        if dice.random() < 0.5 and rows[1:]:
            rows.pop()
        if dice.random() < 0.5:
            rows.insert(0, ["Guard", f"new{turn}", f"cry{turn}", "Human", 2, *["x"] * len(header[5:])])
        if turn == 2:
            header, rows = [*header, "Mark"], [[*row, "x"] for row in rows]


def test_rows_that_differ_in_one_cell_follow_an_edit_of_it(campaign):
    bring_files(campaign, {"NPCs.csv": "Name,Wits\nGuard,2\nGuard,5"})
    ids = {record.fields["wits"]: record.id for record in everything(campaign)}
    bring_files(campaign, {"NPCs.csv": "Name,Wits\nGuard,5\nGuard,3"})
    assert {record.fields["wits"]: record.id for record in everything(campaign)} == {3: ids[2], 5: ids[5]}


ODO = """---
kind: character
aliases: [The Mask]
tags: [villain]
wits: 4
plot: Sinks the ferry
---
Rows for [[Sela]] and [[Hob]].

## GM Notes
MARK
"""


@pytest.mark.parametrize("on_clash", ["keep", "replace"])
@pytest.mark.parametrize("form", ["markdown", "unmarked", "csv", "zip", "one kind", "two columns"])
@pytest.mark.parametrize("as_table", [False, True])
def test_a_players_copy_never_takes_anything_away(campaign, tmp_path, form, on_clash, as_table):
    if as_table:
        text = 'Odo,The Mask,4,Sinks the ferry,"Rows for [[Sela]] and [[Hob]].\n\n## GM Notes\nMARK"'
        files = {
            "Characters.csv": f"Name,Aliases,Wits,Plot,Text\n{text}\nSela,,3,,Mends nets.\nHob,,2,,Sleeps."
        }
    else:
        notes = {"Odo": ODO, "Sela": "---\nkind: character\n---\nMends nets.", "Hob": "Sleeps."}
        files = {f"Characters/{name}.md": text for name, text in notes.items()}
    bring(campaign, write(tmp_path / "mine" / "World", files))
    odo, sela = records.find(campaign, "Odo"), records.find(campaign, "Sela")
    rows = [{"other": sela.id, "type": "Rival", "secret": True}, {"other": sela.id, "type": "Friend"}]
    change(campaign, odo, {relations.RELATIONS: rows}, shared=True)
    change(campaign, sela, shared=True)
    before = everything(campaign)
    if form in ("one kind", "two columns"):
        out = send(campaign, "csv", "Characters.csv", players=True, kind="character")
    else:
        name = "World.zip" if form == "zip" else "World"
        out = send(campaign, "csv" if form == "csv" else "markdown", name, players=True)
    if form == "two columns":
        rows = list(csv.reader(io.StringIO(out.read_text("utf-8-sig"))))
        csv.writer(text := io.StringIO()).writerows([row[0], row[-1]] for row in rows)
        out.write_text(text.getvalue(), "utf-8")
    for note in out.rglob("*.md") if form == "unmarked" else ():
        note.write_text(note.read_text("utf-8").replace("pantheon-copy: players\n", ""), "utf-8")
    report = bring(campaign, out, on_clash=on_clash)
    assert campaign.record(odo.id) in before and len(everything(campaign)) == 3 and not said(report, "kept")


@pytest.mark.parametrize("form", ["markdown", "csv"])
def test_the_players_copy_of_a_whole_campaign_changes_nothing(boar, form):
    before, report = everything(boar), bring(boar, send(boar, form, players=True), on_clash="replace")
    assert everything(boar) == before and report.count("unchanged") == len(report.lines) > 5


def test_an_edited_players_copy_gives_on_request_only_what_they_see_whole(campaign):
    odo = change(campaign, add(campaign, "character", "Odo", "Rows. %%MARK%%", wits=4), shared=True)
    note = send(campaign, "markdown", players=True) / "Characters" / "Odo.md"
    note.write_text(note.read_text("utf-8").replace("wits: 4", "wits: 5").replace("Rows", "Swims"), "utf-8")
    assert "players’ copy" in said(bring(campaign, note), "kept") and fields_of(campaign, "Odo")["wits"] == 4
    bring(campaign, note, on_clash="replace")
    odo = records.find(campaign, "Odo")
    assert (odo.fields["wits"], odo.body) == (5, "Rows. %%MARK%%")


def test_the_gms_own_file_can_still_drop_a_secret(campaign):
    bring_files(campaign, {"Odo.md": "Rows.\n\n## GM Notes\nMARK"})
    bring_files(campaign, {"Odo.md": "Rows."})
    assert bodies(campaign) == ["Rows."]


def test_a_source_still_updates_after_an_export_of_its_record_came_back(campaign):
    bring_files(campaign, {"NPCs.csv": "Name,Wits,Text\nOdo,2,Rows."})
    note = send(campaign, "markdown") / "Characters" / "Odo.md"
    note.write_text(note.read_text("utf-8").replace("Rows", "Swims"), "utf-8")
    bring(campaign, note)
    bring_files(campaign, {"NPCs.csv": "Name,Wits,Text\nOdo,5,Rows."})
    assert [(record.fields, record.body) for record in everything(campaign)] == [({"wits": 5}, "Swims.")]


def test_a_spreadsheet_with_fewer_columns_takes_nothing_away(campaign):
    header = "Name,Aliases,Tags,Government,Wealth,Stability,Motto,Text"
    bring_files(campaign, {"a.csv": f"{header}\nKarak,The Deep,old,Guild,6,4,Dig,Dark."})
    before = everything(campaign)
    bring_files(campaign, {"a.csv": "Name,Text\nKarak,Dark."})
    assert everything(campaign) == before and before[0].kind == "nation"
    out = send(campaign, "csv", "out.csv", kind="nation")
    stamp = out.read_text("utf-8-sig").split(",")[-1]
    out.write_text(f"Wealth,Pantheon id\n2,{stamp}", "utf-8")
    bring(campaign, out)
    assert everything(campaign) == [before[0].with_fields({"wealth": 2})]


def test_a_note_changes_kind_only_when_it_says_so(campaign):
    for tags, kind in (("npc", "character"), ("deity", "deity"), ("wet", "deity")):
        bring_files(campaign, {"Odo.md": f"---\ntags: {tags}\n---\n"})
        assert [(record.kind, record.tags) for record in everything(campaign)] == [(kind, (tags,))]


def test_a_reference_outlives_a_rename_that_the_file_knows_nothing_of(campaign):
    karak = add(campaign, "nation", "Karak")
    bring_files(campaign, {"NPCs.csv": "Name,Wits,Home nation,Inside\nOdo,2,Karak,Karak"})
    change(campaign, karak, name="The Deep")
    bring_files(campaign, {"NPCs.csv": "Name,Wits,Home nation,Inside\nOdo,3,Karak,Karak"})
    odo = records.find(campaign, "Odo")
    assert (odo.fields["wits"], odo.fields["home_nation"], odo.parent) == (3, karak.id, karak.id)


def test_a_note_without_its_folder_pictures_or_front_matter_takes_nothing_away(campaign):
    note = "---\nart: a.png\ntags: [wet]\nmotto: Row\n---\n![[b.png]] Old."
    files = {"Places/Ion.md": "", "Places/Ion/Quay.md": note, "a.png": png(), "b.png": png("blue")}
    bring_files(campaign, files)
    quay, vault = records.find(campaign, "Quay"), campaign.path.parent / "Vault"
    for text in (note.replace("Old", "New"), note.replace("Old", "Newer").replace("Row", "[Row")):
        write(vault, {"Places/Ion/Quay.md": text})
        assert bring(campaign, vault / "Places/Ion/Quay.md").count("updated") == 1
        now = campaign.record(quay.id)
        assert replace(now, body="") == replace(quay, body="") and now.body.startswith(quay.body[:-4] + "New")


def test_one_figure_for_hit_points_is_the_full_one_and_nothing_else_is_filled_in(freeform):
    files = {
        "monsters.csv": "Name,HP,AC\nBog Hound,22,13\nReed Imp,,12",
        "hurt monsters.csv": "Name,HP,Max HP\nOld Boar,3,30",
        "Peat Troll.md": "---\ntags: [monster]\n---\n```statblock\nname: Peat Troll\nhp: 48\n```",
        "Eel.md": "---\ntags: [monster]\nhp: 5\n---\n",
        "Odo.md": "---\ntags: [npc]\n---\n",
    }
    bring_files(freeform, files)
    assert {record.name: record.fields for record in everything(freeform)} == {
        "Bog Hound": {"max_hit_points": 22, "ac": 13},
        "Reed Imp": {"ac": 12},
        "Old Boar": {"hit_points": 3, "max_hit_points": 30},
        "Peat Troll": {"max_hit_points": 48, "stock": True},
        "Eel": {"max_hit_points": 5},
        "Odo": {},
    }
    bring_files(freeform, {"hurt monsters.csv": "Name,HP\nOld Boar,4"})
    assert fields_of(freeform, "Old Boar") == {"hit_points": 4, "max_hit_points": 30}


@pytest.mark.parametrize("system", ["pantheon", "agon-d6", "freeform"])
def test_someone_imported_without_numbers_has_none_in_the_fight_or_on_the_web(tmp_path, system):
    with Campaign.create(tmp_path / "Game.pantheon", system) as campaign:
        bring_files(campaign, {"NPCs/Odo.md": "Rows."})
        odo = records.find(campaign, "Odo")
        change(campaign, odo, shared=True)
        reading = read_sheet(load_sheet(odo.sheet), odo.fields, campaign.rules)
        assert not any(type(value) is int for value in reading.fields.values()) and not reading.badges
        [page] = (path for path in send(campaign, "html", players=True).rglob("*.html") if "odo" in path.name)
        words = re.sub("<[^>]*>", " ", page.read_text("utf-8").partition("<main")[2].partition(">")[2])
        assert "Rows." in words and not re.search("[0-9]", words)
        combat.add_record(campaign, odo.id, RandomDice(1))
        referee = combat.load(campaign)
        [fighter] = (one for one in referee.fight.combatants if one.name == "Odo")
        assert not referee.is_out(fighter) and fighter.fields == odo.fields
        assert system == "agon-d6" or referee.system.status(fighter).meter is None


@pytest.mark.parametrize(
    ("path", "tags", "kind"),
    [
        ("locations/Reedham.md", "location/village, character/odo-background", "place"),
        ("Reedham.md", "character/odo-background, location/village", "place"),
        ("locations/Reedham.md", "character/odo-background", "place"),
        ("locations/Reedham.md", "character, location", "place"),
        ("NPCs/Odo.md", "location/reedham", "character"),
        ("Places/Reedham/Odo.md", "npc/ferryman", "character"),
        ("NPCs/Selene.md", "character, deity", "deity"),
        ("Organizations/Karak.md", "organization, government", "nation"),
        ("Kingdoms/Karak.md", "organization", "nation"),
        ("locations/Reedham.md", "", "place"),
    ],
)
@pytest.mark.parametrize("alone", [False, True])
def test_the_plainest_tag_or_folder_gives_the_kind(campaign, tmp_path, path, tags, kind, alone):
    folder = write(tmp_path / "in", {path: f"---\ntags: [{tags}]\n---\n"})
    bring(campaign, folder / path if alone else folder)
    assert [record.kind for record in everything(campaign)] == [kind]


def share(campaign, *names):
    records.change_all(campaign, "Share", [records.find(campaign, name).id for name in names], shared=True)


def test_replacing_takes_only_the_clashes_that_the_report_listed(campaign):
    bring_files(campaign, {"Odo.md": "A smith.", "Sela.md": "A baker."})
    change(campaign, records.find(campaign, "Odo"), name="Odo the Red", body="A smith, and a poet.")
    change(campaign, records.find(campaign, "Sela"), name="Old Sela", body="A baker of mine.")
    listed = bring_files(campaign, {"Sela.md": "A brewer."})
    assert listed.count("kept") == 1 and said(listed).endswith("differs in Text.")
    assert bring_files(campaign, {}, on_clash="replace").count("updated") == 1
    assert {r.name: r.body for r in everything(campaign)} == {
        "Odo the Red": "A smith, and a poet.",
        "Old Sela": "A brewer.",
    }


@pytest.mark.parametrize(
    ("line", "is_secret"),
    [
        *((line, True) for line in ("tags: [secret]", "tags: plot/gm-only", "gm_only: true", "secret: yes")),
        *(
            (line, True)
            for line in ("publish: false", "dg-publish: no", "visibility: private", "audience: GM")
        ),
        *(
            (line, False)
            for line in ("publish: true", "gm_only: false", "secret: a twin", "tags: secret-door")
        ),
    ],
)
def test_a_shared_note_whose_front_matter_says_secret_is_hidden_with_its_new_text(campaign, line, is_secret):
    bring_files(campaign, {"Mill.md": "Old."})
    share(campaign, "Mill")
    report = bring_files(campaign, {"Mill.md": f"---\n{line}\n---\nNew.\n\nA rumour. #secret"})
    mill = records.find(campaign, "Mill")
    assert mill.body.startswith("New.") and mill.shared != is_secret
    assert ("no longer shared" in said(report, "secret")) == is_secret


@pytest.mark.parametrize(
    ("column", "cell", "is_secret"),
    [
        ("Tags", "secret", True),
        ("GM only", "yes", True),
        ("Secret", "TRUE", True),
        ("Visibility", "Private", True),
        ("Public", "no", True),
        ("GM only", "", False),
        ("Secret", "a twin", False),
    ],
)
def test_a_shared_row_that_now_says_secret_is_hidden_with_its_new_values(campaign, column, cell, is_secret):
    bring_files(campaign, {"places.csv": "Name,Notes\nMill,Old\nInn,Old"})
    share(campaign, "Mill", "Inn")
    bring_files(campaign, {"places.csv": f"Name,Notes,{column}\nMill,New,{cell}\nInn,New,"})
    assert records.find(campaign, "Mill").shared != is_secret
    assert records.find(campaign, "Inn").shared


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize("shared", [(), ("Odo", "Sela"), ("Odo", "Sela", "Reed")])
@pytest.mark.parametrize("how", ["renamed", "renamed twice", "merged"])
def test_a_link_that_followed_its_record_is_no_edit(campaign, how, shared, alone):
    text = "Of [[Reed]], or [[Reed|the town]]."
    files = {"Reed.md": "A town.", "Fen.md": "Wet.", "Odo.md": text, "Sela.md": f"Not {text}"}
    bring_files(campaign, files)
    share(campaign, *shared)
    town = records.find(campaign, "Reed")
    if how == "merged":
        merging.merge(campaign, town.id, records.find(campaign, "Fen").id)
        town = records.find(campaign, "Fen")
    else:
        for name in ("Sedge", "Rush") if how == "renamed twice" else ("Rush",):
            change(campaign, town, name=name)
    odo, sela = records.find(campaign, "Odo"), records.find(campaign, "Sela")
    vault = write(campaign.path.parent / "Vault", {"Odo.md": f"{text} Tall."})
    report = bring(campaign, vault / "Odo.md" if alone else vault)
    assert report.count("updated") == 1 and "differs" not in said(report) and not said(report, "link")
    now = campaign.record(odo.id)
    assert plain_words(now.body) == f"{plain_words(odo.body)} Tall." and campaign.record(sela.id) == sela
    assert [entry.id for entry in outgoing(campaign.read, now)] == [town.id]


def test_a_link_that_the_gm_aimed_elsewhere_is_an_edit(campaign):
    bring_files(campaign, {"Reed.md": "A town.", "Fen.md": "Wet.", "Odo.md": "Of [[Reed]]."})
    change(campaign, records.find(campaign, "Fen"), name="Moor")
    change(campaign, records.find(campaign, "Odo"), body="Of [[Moor]].")
    assert bring_files(campaign, {"Odo.md": "Of [[Reed]]. Tall."}).count("kept") == 1


@pytest.mark.parametrize("form", ["markdown", "csv"])
def test_an_older_players_export_finds_records_by_their_former_names(campaign, form):
    for name, text in (("Reed", "A town."), ("Fen", "Wet."), ("Moor", "Bare."), ("Inn", "In [[Reed]].")):
        add(campaign, "place", name, text)
    share(campaign, "Reed", "Fen", "Moor", "Inn")
    copy = send(campaign, form, players=True)
    change(campaign, records.find(campaign, "Reed"), name="Rush")
    merging.merge(campaign, records.find(campaign, "Fen").id, records.find(campaign, "Moor").id)
    before, report = everything(campaign), bring(campaign, copy)
    assert everything(campaign) == before and len(report.lines) == 4


def test_players_get_no_stubs_of_a_rolled_table(campaign):
    table = "| d2 | Beast | Secret |\n|---|---|---|\n| 1 | wolves | tame |\n| 2 | a crow | |\n^beasts"
    bring_files(campaign, {"Heath.md": table, "Road.md": "`dice: [[Heath#^beasts]]`"})
    rows = records.find(campaign, "Heath: beasts").fields["rows"]
    assert [public_text(row["name"]) for row in rows] == ["wolves", "a crow"] and "tame" in rows[0]["name"]
    assert sum(node.kind == "TableRow" for node in parse(records.find(campaign, "Heath").body)) == 2
