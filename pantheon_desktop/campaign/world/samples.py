"""The campaigns that ship with the program."""

from pathlib import Path

from msgspec import Struct

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.values import map_values
from pantheon_desktop.resource_files import read_toml, resource
from pantheon_desktop.rules.systems import GAMES


class Sample(Struct, frozen=True):
    """A sample campaign, as it is offered to the GM."""

    title: str
    system: str
    blurb: str


SAMPLES = dict(
    sorted(
        (name, Sample(title, game.id, blurb))
        for game in GAMES.values()
        for name, (title, blurb) in game.samples.items()
    )
)


def create_sample(path: Path, sample_id: str) -> Campaign:
    data = read_toml("samples", f"{sample_id}.toml")
    for name in data.get("includes", ()):
        data = data | {"records": [*data["records"], *read_toml("samples", name)["records"]]}

    def fill(edit: Edit) -> None:
        from pantheon_desktop.campaign.world.regions import settle_tints

        # A sample refers to records by name, so every record must exist before any has its fields.
        made = {row["name"]: records.create(edit, row["kind"], row["name"]) for row in data["records"]}

        def resolve(field: Field, value: str) -> str:
            if field.type == "picture":
                from pantheon_desktop.campaign.pictures import add_picture

                return add_picture(edit, resource("samples", value))
            return made[value].id if field.type == "reference" else value

        for row in data["records"]:
            record = made[row["name"]]
            records.update(
                edit,
                record.id,
                map_values(load_sheet(record.sheet), row.get("fields", {}), resolve),
                body=row.get("body", "").strip(),
                shared=row.get("shared", False),
                parent=made[row["parent"]].id if "parent" in row else None,
                aliases=tuple(row.get("aliases", ())),
                tags=tuple(row.get("tags", ())),
            )
        for record in made.values():
            if record.kind == "map":
                settle_tints(edit, record.id)
        named = {"start": "Start here", **data.get("settings_naming_records", {})}
        settings = data["settings"] | {key: made[name].id for key, name in named.items()}
        records.update(edit, SETTINGS_ID, settings, name=SAMPLES[sample_id].title)

    return Campaign.create(path, SAMPLES[sample_id].system, fill)
