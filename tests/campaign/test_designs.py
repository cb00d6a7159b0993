import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from pantheon_desktop.audience.views import player_view
from pantheon_desktop.campaign import designs, records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.history import past
from pantheon_desktop.campaign.play import combat, game_sessions, rolls, standing
from pantheon_desktop.model import sheets
from pantheon_desktop.model.designs import BARE, Design, read_design
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import Field, Section, load_sheet
from pantheon_desktop.model.values import extras
from pantheon_desktop.rules.formulas import with_numbers
from pantheon_desktop.rules.systems.freeform import OLD_SCHOOL
from tests.helpers import add, change, printed, text_of, thrown
from tests.store.test_journal import assert_indexes_equal_a_rebuild


def ship(*fields):
    return Design("ship", "Ship", BARE, "", (Section("facts", fields),) if fields else ())


@pytest.fixture
def old_school(tmp_path):
    with Campaign.create(tmp_path / "Old.pantheon", "freeform") as campaign:
        designs.save(campaign, designs.read_file(OLD_SCHOOL))
        yield campaign


def test_a_new_kind_lists_searches_prints_and_keeps_its_secrets(campaign):
    designs.save(campaign, ship(Field("oars", "number", listed=True), Field("cargo", gm_only=True)))
    argo = add(campaign, "ship", "Argo", shared=True, oars=50, cargo="The fleece")
    assert (campaign.check_kind("SHIP"), campaign.shelves["ship"].title) == ("ship", "Ships")
    assert campaign.read.table("ship", "50", "name", False) == [argo.id]
    assert [entry.name for entry in campaign.read.search.everything("kind:ship")] == ["Argo"]
    assert player_view(argo, campaign.read).fields == {"oars": 50}
    assert "fleece" not in text_of(printed(campaign, argo).pdf)
    assert "The fleece" in text_of(printed(campaign, argo, for_gm=True).pdf)
    with pytest.raises(UserError, match="still Ships"):
        designs.remove_kind(campaign, "ship")
    with pytest.raises(UserError, match="no such kind"):
        designs.remove_kind(campaign, "raft")


def test_changing_a_sheet_loses_no_value_and_is_undone_after_a_restart(campaign, monkeypatch):
    port = add(campaign, "place", "Iolcus")
    designs.save(campaign, ship(Field("crew"), Field("oars"), Field("home"), Field("flag")))
    argo = add(campaign, "ship", "Argo", crew="50", oars="many", home="iolcus", flag="A ram")
    second = ship(Field("hands", "number"), Field("oars", "number"), Field("home", "reference"))
    designs.save(campaign, second, {"crew": "hands"})
    changed = campaign.record(argo.id)
    assert changed.fields == {"hands": 50, "oars": "many", "home": port.id, "flag": "A ram"}
    assert extras(load_sheet(changed.sheet), changed.fields) == {"oars": "many", "flag": "A ram"}
    assert_indexes_equal_a_rebuild(campaign)
    campaign.close()
    monkeypatch.setattr(sheets, "DESIGNS", {})
    with Campaign.open(campaign.path) as reopened:
        reopened.undo()
        assert reopened.record(argo.id) == argo and "crew" in reopened.sheet_for("ship").fields
        assert_indexes_equal_a_rebuild(reopened)


def test_a_rename_never_writes_over_a_value(campaign):
    designs.save(campaign, ship(Field("crew")))
    argo = add(campaign, "ship", "Argo", crew="50", hands="two")
    designs.save(campaign, ship(Field("hands")), {"crew": "hands"})
    assert campaign.record(argo.id).fields == {"crew": "50", "hands": "two"}


def test_a_built_in_sheet_keeps_its_rules_under_added_fields(boar):
    hero = records.find(boar, "Theron")
    before = rolls.load(boar, rolls.SheetRoll(hero.id, "might")).check.dice_label
    built_in = designs.current(boar, "character")
    sanity = Field("sanity", "number", rolls=True, dice="2d6 + Sanity - Might")
    designs.save(boar, replace(built_in, sections=(Section("ratings", (sanity,)),)))
    assert rolls.load(boar, rolls.SheetRoll(hero.id, "might")).check.dice_label == before
    loaded = rolls.load(boar, rolls.SheetRoll(hero.id, "sanity"))
    assert loaded.check.dice_label == f"2d6 − {hero.fields['might']}"
    designs.save(boar, built_in)
    assert boar.record(hero.id) == hero and not boar.designs


def test_the_old_school_sheet_rolls_fights_and_stands_with_the_gods(old_school):
    god = add(old_school, "deity", "Sol")
    fields = {"player": "Yes", "strength": 16, "charisma": 18, "damage_bonus": 2, "cleric_of": god.id}
    hero = add(old_school, "character", "Brand", **fields)
    assert rolls.load(old_school, rolls.SheetRoll(hero.id, "strength")).check.dice_label == "1d20 + 16"
    mortal = standing.mortal(old_school, hero, god.id)
    assert (standing.charisma(old_school, hero), mortal.cleric) == (18, "patron")
    with thrown(4) as dice:
        combat.add_party(old_school, dice)
        combat.add_without_record(old_school, "Orc", {}, dice)
    referee = combat.load(old_school)
    brand, orc = referee.fight.combatants
    assert (brand.initiative, orc.initiative) == (4, None)
    loaded = rolls.load(old_school, rolls.Move(brand.key, "rolls:Weapon damage", orc.key))
    with thrown(5) as dice:
        assert "Orc took 7 damage" in rolls.settle(old_school, loaded, loaded.check.roll(dice))
    assert "Dexterity" in text_of(printed(old_school, hero).pdf)


def test_another_games_sheet_is_refused_where_the_rules_need_their_own(campaign):
    with pytest.raises(UserError, match="for a Freeform campaign"):
        designs.save(campaign, designs.read_file(OLD_SCHOOL))


@pytest.mark.parametrize(
    ("expression", "filled"),
    [
        ("1d20 + Strength", "1d20 + 14"),
        ("d20+attack BONUS", "d20 − 2"),
        ("(Strength - 10) / 2 + d%", "d% + 2"),
        ("4d6 kh3 + Dexterity", "4d6 kh3 + 9"),
        ("2d6 x 10", "2d6 x 10"),
        ("Strength-Dexterity", "5"),
        ("1d20 + Hand-to-hand", "1d20 + 3"),
        ("d20-Hand-to-hand-Strength-1", "d20 − 18"),
        ("Strength-Dexterity + Off-hand attack bonus", "10"),
    ],
)
def test_a_roll_may_name_the_sheets_numbers(expression, filled):
    numbers = {
        "strength": 14,
        "attack_bonus": -2,
        "dexterity": 9,
        "hand_to_hand": 3,
        "off_hand_attack_bonus": 5,
        "strength_dexterity": 1,
    }
    assert with_numbers(expression, numbers) == filled


@pytest.mark.parametrize(
    ("design", "cause"),
    [
        (ship(Field("oars", "number", dice="1d6 + Sails")), "number called Sails"),
        (ship(Field("oars", "number", dice="1d")), "roll of Oars"),
        (ship(Field("oars"), Field("oars")), "already has"),
        (ship(Field("relations")), "already has"),
        (ship(Field("log", "prose")), "must be text"),
        (ship(Field("oars", "number", min=3, max=1)), "lowest value"),
        (ship(Field("oars", "number", default="x")), "cannot hold"),
        (Design("party", "Party", BARE), "cannot be called"),
        (Design("place", "Place", "nation"), "not one for a place"),
    ],
)
def test_an_unsound_design_names_its_fault(campaign, design, cause):
    with pytest.raises(UserError, match=cause):
        designs.save(campaign, design)
    assert not campaign.designs


def test_a_sheet_file_never_replaces_a_campaign(campaign):
    with pytest.raises(UserError, match="is a campaign"):
        designs.write_file(ship(), campaign.path)


def test_a_sheet_file_round_trips_however_it_was_saved(tmp_path):
    design, path = designs.read_file(OLD_SCHOOL), tmp_path / "own.pantheon-sheet"
    designs.write_file(design, path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert designs.read_file(path) == design


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a sheet"),
        (b"\xff\xfe", "not a sheet"),
        (b"[" * 200_000, "not a sheet"),
        (b" " * 2_000_000, "too large"),
        (b'{"pantheon_sheet": 2}', "newer"),
        (b'{"pantheon_sheet": 1, "kind": "a", "title": "A", "base": "bare", "code": "x"}', "unknown field"),
    ],
    ids=range(6),
)
def test_a_bad_sheet_file_is_refused(tmp_path, content, cause):
    (path := tmp_path / "bad").write_bytes(content)
    with pytest.raises(UserError, match=cause):
        designs.read_file(path)


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


SHIPPED = OLD_SCHOOL.read_text("utf-8")
_WORDS = [
    "table",
    "rating",
    "tally",
    "track",
    "header",
    "prose",
    "flag",
    "derived",
    "picture",
    "never",
    "",
    "d0",
]
_JUNK = st.sampled_from([None, True, -1, 0, 10**12, [], {}, [{}], ["x"], "standing", "x" * 300, *_WORDS])


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([path for path in places(json.loads(SHIPPED)) if path[1:]]), _JUNK)
def test_a_mangled_sheet_is_refused_or_works(old_school, path, junk):
    definition = inner = json.loads(SHIPPED)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = junk
    del definition["pantheon_sheet"]
    try:
        designs.save(old_school, read_design(definition))
    except UserError:
        return
    assert "Brand" in text_of(printed(old_school, add(old_school, "character", "Brand"), for_gm=True).pdf)


def test_a_new_type_does_not_name_a_hidden_record_to_players(campaign):
    designs.save(campaign, ship(Field("port", "reference")))
    argo = add(campaign, "ship", "Argo", shared=True, port=add(campaign, "place", "Pirates’ Cove").id)
    for new_type in ("text", "words", "choice"):
        designs.save(campaign, ship(Field("port", new_type)))
        assert player_view(campaign.record(argo.id), campaign.read).fields == {}
    assert campaign.record(argo.id).fields == argo.fields


def test_an_untitled_section_is_not_named_after_a_gm_only_field(campaign):
    designs.save(campaign, ship(Field("contraband", gm_only=True), Field("oars", "number")))
    text = text_of(printed(campaign, add(campaign, "ship", "Argo", shared=True, oars=50)).pdf)
    assert "50" in text and "contraband" not in text.lower().replace(" ", "")


def test_one_rename_that_clashes_does_not_stop_the_others(campaign):
    designs.save(campaign, ship(Field("crew"), Field("flag")))
    argo = add(campaign, "ship", "Argo", crew="50", hands="two", flag="A ram")
    designs.save(campaign, ship(Field("hands"), Field("sign")), {"crew": "hands", "flag": "sign"})
    assert campaign.record(argo.id).fields == {"crew": "50", "hands": "two", "sign": "A ram"}


def test_an_old_version_comes_back_through_later_changes_of_its_sheet(campaign):
    designs.save(campaign, ship(Field("cargo", gm_only=True), Field("oars")))
    argo = add(campaign, "ship", "Argo", shared=True, cargo="The fleece", oars="50")
    later = ship(Field("hold", gm_only=True), Field("rowers", "number"))
    designs.save(campaign, later, {"cargo": "hold", "oars": "rowers"})
    designs.save(campaign, ship(*later.fields, Field("cargo")))
    change(campaign, argo, {"hold": "Nothing", "rowers": 3})
    past.restore(campaign, argo)
    restored = campaign.record(argo.id)
    assert restored.fields == {"hold": "The fleece", "rowers": 50} and restored.shared


def test_an_empty_bonus_counts_as_nothing_and_an_empty_ability_is_unknown(old_school):
    attacks = [{"name": "Axe", "dice": "1d8 + Gold"}, {"name": "Typo", "dice": "1d8 + Strenth"}]
    hero = add(old_school, "character", "Brand", player="Yes", rolls=attacks, initiative="1d6 + Dexterity")
    change(old_school, hero, {"gold": None, "dexterity": None})
    with thrown() as dice:
        combat.add_party(old_school, dice)
    (brand,) = combat.load(old_school).fight.combatants
    assert brand.initiative is None
    for request in (rolls.Move(brand.key, "rolls:Axe", None), rolls.SheetRoll(hero.id, "rolls:Axe")):
        assert rolls.load(old_school, request).check.dice_label == "1d8"
    with pytest.raises(UserError, match="number called Strenth"):
        rolls.load(old_school, rolls.SheetRoll(hero.id, "rolls:Typo")).check.announced(3)


def test_a_new_sheet_alone_is_no_change_to_a_record(campaign):
    designs.save(campaign, ship(Field("oars")))
    argo, _ = (add(campaign, "ship", name, oars="50") for name in ("Argo", "Paralus"))
    game_sessions.end(campaign, game_sessions.start(campaign, None, []).id)
    designs.save(campaign, ship(Field("oars"), Field("flag")))
    change(campaign, argo, {"flag": "A ram"})
    assert [now.name for _, now in past.changed_since(campaign, past.moments(campaign)[0].position)] == [
        "Argo"
    ]


def test_a_new_field_takes_in_imported_values_of_another_shape(campaign):
    designs.save(campaign, ship())
    jason = add(campaign, "character", "Jason")
    argo = add(campaign, "ship", "Argo", crew=["Idas", "Zetes"], oars=50, captain=["[[Jason]]"], odd={"a": 1})
    designs.save(campaign, ship(Field("crew"), Field("oars"), Field("captain", "reference"), Field("odd")))
    wanted = {"crew": "Idas, Zetes", "oars": "50", "captain": jason.id, "odd": {"a": 1}}
    assert campaign.record(argo.id).fields == wanted


@pytest.mark.parametrize("own", [{"dummy_value": "None"}, {"headed": True}, {"currency": True}])
def test_a_design_stores_nothing_that_a_released_version_would_refuse(own):
    with pytest.raises(UserError, match="only the built-in sheets"):
        read_design(ship(Field("cargo", **own)).definition)
