"""Templates: records to start from. A campaign's own are records too."""

from msgspec.structs import replace

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record, new_id
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.resource_files import read_toml


def available(campaign: Campaign) -> list[Record]:
    shipped = read_toml("templates.toml")["templates"]
    sheets = (campaign.sheet_for(row["kind"]) for row in shipped)
    return campaign.read.records(["template"]) + [
        Record("", "template", sheet.id, row["name"], fields=row.get("fields", {}), body=row["body"].strip())
        for row, sheet in zip(shipped, sheets, strict=True)
    ]


def save_as(campaign: Campaign, record_id: str) -> Record:
    record = campaign.record(record_id)
    if record.kind not in campaign.kinds or record.kind == "session":
        raise UserError(f"{record.title} cannot be made into a template.")
    template = replace(
        records.reset_play_state(record),
        id=new_id(),
        kind="template",
        name=f"Like {record.title}",
        aliases=(),
        parent=None,
    )
    with campaign.edit(f"Make a template of {record.title}") as edit:
        return edit.put(template)


def use(campaign: Campaign, template: Record) -> Record:
    """Create an unshared record from the template."""
    kind = load_sheet(template.sheet).kind
    with campaign.edit(f"Add a {kind} from {template.title}") as edit:
        return records.create(
            edit, kind, "", template.fields, template.body, tags=template.tags, shared=False
        )
