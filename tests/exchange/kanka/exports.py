"""A small campaign in the shape of Kanka's export. Every private word has HUSH in it."""

import json

from tests.exchange.sources import png

TYPES = {"characters": 1, "families": 2, "locations": 3, "organisations": 4, "items": 5, "notes": 6}
TYPES |= {"events": 7, "calendars": 8, "races": 9, "quests": 10, "journals": 11, "tags": 12}
TYPES |= {"abilities": 16, "maps": 17, "timelines": 18, "ships_901": 901}
CHART, FACE, UNMASKED, DEED = (f"0000000{at}-0000-0000-0000-000000000000" for at in range(4))
ADMIN, SELF, MEMBERS = {"visibility_id": 2}, {"visibility_id": 4}, {"visibility_id": 5}


def entity(module, number, name, entry="", private=False, own=None, **common):
    """Its id within its module is 100 more than its id as an entity, so that a mix-up shows."""
    common = {"id": number, "type_id": TYPES[module], "name": name, "entry": entry, **common}
    row = {"id": number + 100, "name": name, "is_private": int(private), **(own or {})}
    return {f"{module}/entity_{number}.json": json.dumps(row | {"entity": common | {"is_private": private}})}


MARA = entity(
    "characters",
    1,
    "Mara",
    "<p>Lives in [location:3], works for [organisation:5|the guild] and fears [character:2|a stranger].</p>"
    "<p>Owes [character:2] {attribute:2} and {attribute:1}. See [post:2], [post:1] and [item:99].</p>"
    f'<p><img src="https://pictures.example/campaigns/7/{UNMASKED}.png"></p>',
    own={
        "title": "Pilot",
        "is_personality_visible": False,
        "characterTraits": [
            {"name": "Hair", "entry": "Grey", "section_id": 1},
            {"name": "Scar", "entry": "HUSH1", "section_id": 1, "is_private": True},
            {"name": "Goal", "entry": "HUSH2", "section_id": 2},
        ],
        "characterRaces": [{"race_id": 112, "is_private": 1}],
    },
    image_uuid=FACE,
    status_id=3,
    entityTags=[{"tag_id": 111}],
    entityLocations=[{"location_id": 103}],
    posts=[
        {
            "id": 2,
            "name": "HUSH3",
            "entry": "</section></div><p>HUSH4</p><h1>HUSH5</h1>",
            "position": 2,
            **ADMIN,
        },
        {"id": 1, "name": "Youth", "entry": "<p>Born at sea.</p>", "position": 1, **MEMBERS},
        {"id": 3, "name": "HUSH6", "entry": "<p>HUSH7 100%% sure</p>", "position": 3, **SELF},
    ],
    entityAttributes=[
        {"id": 1, "name": "Boats", "value": "3", "is_private": False},
        {"id": 2, "name": "Debt", "value": "HUSH8", "is_private": True},
        {"id": 3, "name": "Player", "value": "HUSH9", "is_private": True},
        {"id": 4, "name": "Charisma", "value": "14"},
    ],
    relationships=[
        {"id": 1, "target_id": 4, "relation": "Loves", "visibility_id": 1},
        {"id": 2, "target_id": 5, "relation": "HUSH10", **ADMIN},
        {"id": 3, "target_id": 2, "relation": "HUSH11", "visibility_id": 1},
    ],
    assets=[
        {"id": 1, "type_id": 3, "name": "HUSH12", **ADMIN},
        {"id": 2, "type_id": 1, "name": "HUSH13", "image_uuid": DEED, **ADMIN},
        {"id": 3, "type_id": 2, "name": "HUSH14", "metadata": {"url": "https://x.example/HUSH"}, **ADMIN},
    ],
    inventories=[{"item_id": 107, "amount": 2}, {"name": "HUSH15", **ADMIN}],
    reminders=[{"calendar_id": 113, "day": 3, "month": 1, "year": 9, "comment": "HUSH16", **ADMIN}],
)
HUSHERS = [
    {"entity_id": 3, "latitude": "150.000", "longitude": "100.000", "visibility_id": 1},
    {"name": "HUSH17", "entry": "<p>HUSH18</p>", "latitude": 1, "longitude": 1, **ADMIN},
    {"name": "HUSH19", "group_id": 2, "latitude": 1, "longitude": 1},
    {"name": "HUSH20", "entity_id": 2, "latitude": 1, "longitude": 1},
    {"name": "Marsh", "shape_id": 5, "custom_shape": "0,0 200,0 200,400"},
]
MAP = {"width": 400, "height": 200, "location_id": 104, "markers": HUSHERS}
MAP |= {"groups": [{"id": 1, **ADMIN}, {"id": 2, "parent_id": 1}], "layers": [{"name": "HUSH21", **ADMIN}]}
MEMBERSHIPS = [
    {"character_id": 101, "role": "Pilot", "is_private": False},
    {"character_id": 101, "role": "HUSH22", "is_private": True},
    {"character_id": 102, "role": "HUSH23", "is_private": False},
]
ELEMENTS = [{"entity_id": 7, "entry": "<p>Find it.</p>"}, {"name": "HUSH24", "era_id": 1, **ADMIN}]
EXPORT = {
    "info.json": '{"kanka_version": "3.15"}',
    "campaign.json": '{"id": 7, "name": "Coast", "entity_visibility": 0}',
    "settings/custom-modules.json": "[]",
    **{f"gallery/{uuid}.json": '{"ext": "png", "visibility_id": 1}' for uuid in (CHART, FACE)},
    f"gallery/{UNMASKED}.json": '{"ext": "png", "visibility_id": 2}',
    f"gallery/{CHART}.png": png("blue"),
    f"gallery/{FACE}.png": png("green"),
    f"gallery/{UNMASKED}.png": png("black"),
    f"gallery/{DEED}.pdf": b"%PDF HUSH",
    **MARA,
    **entity(
        "characters",
        2,
        "HUSH the spy",
        "<p>Hidden25</p><h2>Hidden26</h2>",
        True,
        image_uuid=UNMASKED,
        entityAttributes=[{"id": 9, "name": "Player", "value": "Hidden27"}],
        relationships=[{"id": 9, "target_id": 1, "relation": "Hidden28"}],
    ),
    **entity("locations", 3, "Ion", "<p>A port.</p>", type="Port", parent_id=4),
    **entity("locations", 4, "The Coast"),
    **entity("organisations", 5, "Pilots", own={"members": MEMBERSHIPS, "location_id": 103}),
    **entity("families", 6, "Voss", own={"pivotMembers": [{"character_id": 101}]}),
    **entity(
        "items",
        7,
        "Lamp",
        is_attributes_private=True,
        entityAttributes=[{"name": "Worth", "value": "7654321"}],
    ),
    **entity("maps", 8, "Chart", own=MAP, image_uuid=CHART),
    **entity("quests", 9, "The lost lamp", own={"instigator_id": 2, "elements": ELEMENTS}),
    **entity("events", 10, "The flood", own={"date": "Long ago"}),
    **entity("tags", 11, "sailor"),
    **entity("races", 12, "Selkie"),
    **entity("calendars", 13, "Tides", own={"months": '[{"name": "Ebb", "length": 30}]'}),
    **entity("timelines", 14, "Ages", own={"eras": [{"id": 1, "name": "First"}], "elements": ELEMENTS}),
    **entity("ships_901", 15, "Argo"),
    **entity("journals", 16, "Log", own={"author_id": 1}),
}
