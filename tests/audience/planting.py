"""Markers in every secret place. They are planted by walking the sheets, so a new field gets one by itself."""

import io
import re

from msgspec.structs import replace
from PIL import Image

from pantheon_desktop.campaign import attached_files, clocks, designs, records, relations
from pantheon_desktop.campaign.contest import race
from pantheon_desktop.campaign.pictures import keep_picture
from pantheon_desktop.campaign.play import combat, game_sessions, ledgers
from pantheon_desktop.campaign.world import turns
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.attached_files import file_of
from pantheon_desktop.model.clocks import SCHEME, Clock
from pantheon_desktop.model.designs import Design
from pantheon_desktop.model.records import new_id, rows_field
from pantheon_desktop.model.sheets import NUMERIC, Field, Section, load_sheet
from pantheon_desktop.rules.contest.results import HINDER, Miracle
from pantheon_desktop.rules.contest.state import THEIRS
from tests.audience.world import picture
from tests.helpers import add, change, id_of

MARKER = re.compile(r"zqx[a-z]*", re.IGNORECASE)
OPEN = "Lighthouse"  # players know this, so an output that lacks it is not being read properly
PLACES = """record body field block comment html unclosed row cell unknown relation pin event alias tag metadata
            filename trashed log reason combatant condition duplicate parent name heading renamed settings kind
            label template draft query scheme milestone attachment contents"""
# Lists that planting would change, and embeds that it would fill, if they saw more than players do.
LIVE = f"""%%live-list kind:place|character heading:Listed show:type,tag,aliases,inside,unknown_field sort:-tag %%
%%live-list (links:this OR inside:this OR has:tag OR has:unknown_field OR has:aliases OR Zqxquery OR zqx) %%
%%live-list shared:no %%
%%live-list kind:guild show:wealth,owed,ruin,cuts %%
%%live-list kind:guild (wealth>5 OR ruin>1) %%
![[{OPEN} item]]

![[Stranger]]

![[{OPEN} item#Zqxblock]]

![[A Zqxrecord]]"""


def mark(place):
    assert place in PLACES.split()
    return f"Zqx{place}"


def photo(comment):
    """The same pixels, whatever the comment."""
    encoded, exif = io.BytesIO(), Image.Exif()
    exif[0x010E] = comment
    Image.open(io.BytesIO(picture(90, 60))).save(encoded, "JPEG", exif=exif, comment=comment)
    return encoded.getvalue()


def _own_kind(campaign, kind, title, label):
    fields = (Field("motto"), Field("truth", label=label, gm_only=True))
    columns = (
        Field("name"),
        Field("worth", "number", total=True),
        Field("cut", "derived", formula="Worth * Debt"),
    )
    formulas = {
        "wealth": "sum(Hoard, Worth)",
        "owed": "Debt * 3",
        "ruin": "Owed + 1",
        "cuts": "sum(Hoard, Cut)",
    }
    fields += (
        Field("debt", "number", gm_only=True),
        Field("bribe", "roll", default="1d6 + Debt"),
        *(Field(key, "derived", formula=formula, listed=True) for key, formula in formulas.items()),
    )
    hoard = Field("hoard", "table", columns=columns, default=[{"name": "Plate", "worth": 5}])
    sections = (Section("facts", fields, "About"), Section("table", (hoard,)))
    designs.save(campaign, Design(kind, title, "bare", sections=sections))


def _attach(campaign, holder_id, name, text, **parts):
    (path := campaign.path.with_name(name)).write_text(text)
    attached_files.attach(campaign, holder_id, [path])
    if parts:
        change(campaign, records.find(campaign, name), **parts)


def set_the_table(campaign):
    """A shared record of every kind, a fight and a running game session: something for every output to show."""
    stranger = add(campaign, "character", "Stranger")
    _own_kind(campaign, "guild", "Guild", mark("label"))
    hero = campaign.read.records(["party"])[0]
    digest = keep_picture(campaign, photo(""))
    text = f"The {OPEN}, where [[{hero.name}]] met [[Stranger]].\n\nIt leans.\n\n![](picture:{digest})"
    for kind in [kind for kind in campaign.kinds if kind != "session"]:
        known = campaign.sheet_for(kind).fields
        add(
            campaign,
            kind,
            f"{OPEN} {kind}",
            text,
            shared=True,
            **{"portrait": digest} if "portrait" in known else {},
        )
    _attach(campaign, id_of(campaign, f"{OPEN} item"), f"{OPEN} log.txt", f"The {OPEN} is lit.", shared=True)
    place, chart, event = (records.find(campaign, f"{OPEN} {kind}") for kind in ("place", "map", "event"))
    province = {"record": place.id, "colour": "Teal", "points": "500,500 4500,800 3000,6000"}
    change(
        campaign,
        chart,
        {"pins": [{"record": place.id, "x": 4000, "y": 4000}], "regions": [province], "squares": "6"},
    )
    change(campaign, place, body=f"{place.body}\n\n{LIVE}")
    change(campaign, event, {"date": campaign.calendar.show(campaign.today), "place": place.id})
    change(
        campaign,
        hero,
        {"gear": [{"name": f"{OPEN} key"}]},
        body=f"From the [[{place.name}]] and its [[{OPEN} deity]].",
    )
    with campaign.edit("Relate") as edit:
        relations.add(edit, hero.id, place.id, "Fears", secret=False)
    first = game_sessions.start(campaign, None, [hero.id])
    game_sessions.write_entry(campaign, first.id, f"They saw the {OPEN}", shared=True)
    game_sessions.end(campaign, first.id)
    change(campaign, first, shared=True)
    second = game_sessions.start(campaign, None, [hero.id])
    change(campaign, second, {"prep": [{"name": "Hand out", "record": place.id}]})
    game_sessions.write_entry(campaign, second.id, f"They climbed the {OPEN} with [[Stranger]]", shared=True)
    ledgers.award(campaign, [hero.id], campaign.system.currency, 2, mark("reason"))
    combat.add_party(campaign, RandomDice(1))
    combat.add_record(campaign, stranger.id, RandomDice(1))
    combat.add_without_record(campaign, "Rat", {}, RandomDice(1))
    combat.next_turn(campaign)


def _filled(field, word, target):
    if field.type == "table":
        return [
            {
                column.key: _filled(column, word, target)
                for column in field.columns
                if column.type != "derived"
            }
        ]
    if field.key == "points" and not field.searched:
        return "100,100 9000,100 9000,9000"
    values = {"flag": True, "reference": target, "words": [word], **dict.fromkeys(NUMERIC, 7)}
    return values.get(field.type, word)


def _with_secrets(record, hidden, shared, unseen_picture):
    changes = {"unknown_field": mark("unknown")}
    for key, field in load_sheet(record.sheet).fields.items():
        value = record.fields.get(key)
        if key in ("fog", "fog_pictures"):
            continue  # Players see that there is fog. What lies under it is changed in test_fog.py.
        if field.gm_only and field.type == "table":
            changes[key] = [*rows_field(record.fields, key), *_filled(field, mark("field"), hidden)]
        elif field.gm_only and field.type != "derived":
            changes[key] = _filled(field, mark("field"), hidden)
        elif field.type == "table":
            word = mark({"pins": "pin", "relations": "relation"}.get(key, "row"))
            secret = [_filled(field, word, shared)[0] | {"secret": True}]
            if field.columns[0].type == "reference" and not field.locked:
                secret += _filled(field, word, hidden)
            changes[key] = secret + [
                row | {"unknown_cell": mark("cell")} for row in rows_field(record.fields, key)
            ]
        elif field.type == "reference" and value is None:
            changes[key] = hidden
        elif file_of(record):
            continue  # Nobody types in its fields.
        elif field.type in ("text", "prose") and (value or key != "player"):
            changes[key] = f"{value or ''} %%{mark('comment')}%%"
    body = (
        f"> [!secret]\n> ## {mark('block')}\n> [[{OPEN} place]] ![](picture:{unseen_picture})\n\n"
        f"{record.body}\n\n%%{mark('comment')}%% <!-- {mark('html')} -->\n\n"
        f"![{mark('filename')}](maps/{mark('filename')}.png)\n\n<!-- {mark('unclosed')}"
    ).replace("]] and", f"#{mark('heading')}]] and")
    parts = {
        "aliases": (*record.aliases, mark("alias")),
        "tags": (mark("tag"),),
        "parent": record.parent or hidden,
    }
    return replace(record, body=body, **parts).with_fields(changes)


def _plant_contest(campaign):
    """The shared character schemes against the shared nation, and a turn is played in which nothing shows."""
    champion, nation = (id_of(campaign, f"{OPEN} {kind}") for kind in ("character", "nation"))
    with campaign.edit("Scheme") as edit:
        rivals = records.create(edit, "faction", mark("scheme"))
        edit.set(campaign.settings_record.id, {"rival_team": rivals.id, "world_turn": 0})
        race.enlist(edit, [champion])
        clocks.put(edit, champion, None, Clock(mark("scheme"), ticks=SCHEME, against=nation))
        race.award(edit, THEIRS, mark("milestone"))
    proposal = turns.Proposal(campaign, RandomDice(1), Miracle(HINDER, champion))
    proposal.choices.faces["scheme 0"] = (6,)
    proposal.choices.dropped = {line.step.key for line in proposal.lines} - {"miracle", "scheme 0"}
    proposal.replay()
    with campaign.edit("Turn") as edit:
        turns.accept(edit, proposal, share=False)
    assert [scheme.clock.count for scheme in race.schemes(campaign)] == [1]


def plant(campaign, folder):
    """Changes nothing that the players know."""
    shared = [record for record in campaign.read.records() if record.shared]
    place = id_of(campaign, f"{OPEN} place")
    (path := folder / f"{mark('filename')}.jpg").write_bytes(photo(mark("metadata")))
    tagged, unseen = (
        keep_picture(campaign, path),
        keep_picture(campaign, picture(50, 50, 9, mark("metadata"))),
    )
    plain = keep_picture(campaign, photo(""))
    _plant_contest(campaign)
    _attach(campaign, place, f"{mark('attachment')}.txt", mark("contents"))
    _attach(
        campaign, place, f"Old {mark('attachment')}.txt", f"Old {mark('contents')}", shared=True, trashed=True
    )
    _own_kind(campaign, mark("kind").lower(), mark("kind"), "Truth")
    with campaign.edit(f"Plant {mark('log')}") as edit:
        hidden = records.create(edit, "place", mark("parent")).id
        for kind in campaign.kinds:
            known = campaign.sheet_for(kind).fields
            fields = {"portrait": unseen, "date": campaign.calendar.show(campaign.today), "place": place}
            fields = {key: value for key, value in fields.items() if key in known}
            fields["relations"] = [{"other": place, "type": mark("relation"), "mutual": True}]
            if kind == "map":
                fields["pins"] = [{"record": place, "label": mark("pin"), "x": 1, "y": 1}]
            name, body = (
                f"A {mark('event' if kind == 'event' else 'record')}",
                f"{mark('body')} [[{OPEN} place]]",
            )
            records.create(edit, kind, name, fields, body, parent=place)
            records.create(edit, kind, mark("trashed"), fields, body, shared=True, trashed=True)
        records.create(edit, "character", mark("record"), {"player": "Someone"}, shared=False)
        records.create(edit, "note", f"{OPEN} place", body=mark("body"))  # a hidden namesake
        records.create(edit, "draft", mark("draft"), {"player": "Unclaimed"})
        edit.put(replace(shared[0], id=new_id(), kind="template", name=mark("template")))
        for record in map(campaign.record, [record.id for record in shared]):
            record = _with_secrets(record, hidden, place, unseen)
            swapped = {"portrait": tagged} if record.fields.get("portrait") == plain else {}
            edit.put(replace(record, body=record.body.replace(plain, tagged)).with_fields(swapped))
        threads = {"threads": [{"name": mark("settings")}], "favourites": [hidden], "goal": mark("settings")}
        records.update(
            edit,
            campaign.settings_record.id,
            threads | {"rival_team": mark("settings")},
            body=mark("settings"),
        )
        edit.log("roll", mark("log"), place, data={"result": 3})
    change(campaign, records.find(campaign, "Stranger"), name=mark("renamed"))
    change(campaign, records.find(campaign, f"{OPEN} deity"), name=f"{OPEN} deity %%{mark('name')}%%")
    change(campaign, records.duplicate(campaign, place), name=mark("duplicate"))
    records.duplicate(campaign, campaign.read.summaries(["party"])[0].id)
    game_sessions.write_entry(campaign, campaign.session_id, mark("log"), shared=False)
    game_sessions.capture(campaign, mark("log"))
    for name in (mark("combatant"), "Rat"):
        combat.add_without_record(campaign, name, {}, RandomDice(2), hidden=True)
    combat.change(
        campaign, 1, "Curse", lambda referee, hero: referee.fight.add_condition(hero, mark("condition"))
    )
