"""Files to import, made on the spot."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from PIL import Image

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.links import outgoing
from pantheon_desktop.exchange import imports
from pantheon_desktop.exchange.exports import export
from pantheon_desktop.exchange.formats import ExportRequest
from pantheon_desktop.exchange.pipeline.files.grids import column_letters
from pantheon_desktop.exchange.pipeline.planning import applying
from pantheon_desktop.exchange.pipeline.report import ImportChoices

# Other people's real files, which are not part of the project. Whatever needs them is skipped without them.
_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def png(colour="red"):
    Image.new("RGB", (8, 8), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def workbook(**sheets):
    """Each sheet is a list of rows, or a dict of rows by their numbers."""

    def cell(at, number, value):
        inside = f"<is><t>{escape(value)}</t></is>" if isinstance(value, str) else f"<v>{value}</v>"
        kind = "inlineStr" if isinstance(value, str) else "n"
        return f'<c r="{column_letters(at)}{number}" t="{kind}">{inside}</c>' * (value != "")

    def relations(*targets):
        listed = "".join(
            f'<Relationship Id="r{at}" Type="{_RELATIONS}/{kind}" Target="{to}"/>'
            for at, (kind, to) in enumerate(targets)
        )
        return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{listed}</Relationships>'

    names = "".join(
        f'<sheet name="{name}" sheetId="{at + 1}" r:id="r{at}"/>' for at, name in enumerate(sheets)
    )
    files = {
        "_rels/.rels": relations(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": relations(
            *(("worksheet", f"worksheets/{name}.xml") for name in sheets)
        ),
    }
    for name, rows in sheets.items():
        numbered = rows.items() if isinstance(rows, dict) else enumerate(rows, 1)
        body = "".join(
            f'<row r="{n}">{"".join(cell(at, n, value) for at, value in enumerate(row))}</row>'
            for n, row in numbered
        )
        files[f"xl/worksheets/{name}.xml"] = (
            f'<worksheet xmlns="{_MAIN}"><sheetData>{body}</sheetData></worksheet>'
        )
    return zipped(files)


def bring(campaign, source, **choices):
    plan = imports.prepare(
        campaign, [source] if isinstance(source, Path) else source, ImportChoices(**choices)
    )
    applying.apply(campaign, plan)
    return plan.report


def bring_files(campaign, files, **choices):
    """Through a folder beside the campaign, which is the same one each time."""
    return bring(campaign, write(campaign.path.parent / "Vault", files), **choices)


def send(campaign, form, name="out", **options):
    export(campaign, ExportRequest(form, out := campaign.path.parent / name, **options))
    return out


def said(report, topic=""):
    return "\n".join(f"{n.file}: {n.text}" for n in report.notices if topic in ("", n.topic))


def links_of(campaign, name):
    return [entry.name for entry in outgoing(campaign.read, records.find(campaign, name))]


def everything(campaign):
    return sorted(campaign.read.records(), key=lambda record: record.id)
