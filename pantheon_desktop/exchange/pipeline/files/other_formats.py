"""Formats that Pantheon does not read: what each is called, and how to save it as one that it does."""

import re

from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.model.errors import UserError

_AS_DOCX = "save it as a Word document (.docx), and import that."
_AS_XLSX = "Save it as XLSX or CSV, and import that."
_UNPACK = "Unpack it, and import the folder."
_SCRIVENER = "It is a Scrivener project. Compile it for Microsoft Word (.docx), and import that."
_UNMARKED = "They do not say which pages you hid, so look before you share."
_LEGENDKEEPER = (
    "It is LegendKeeper’s own export. Under Project Settings ▸ Export, choose Markdown, and import those files. "
    + _UNMARKED
)
_WORLD_ANVIL = (
    "It is World Anvil’s data. Save each article from your browser as a web page, and import those. "
    + _UNMARKED
)
_BY_ENDINGS = {
    "doc dot": f"It is an old Word document (.doc). Open it in Word or LibreOffice, {_AS_DOCX}",
    "odt ott fodt": f"It is an OpenDocument text. Open it in LibreOffice, {_AS_DOCX}",
    "rtf rtfd": f"It is Rich Text. Open it in Word, TextEdit or LibreOffice, {_AS_DOCX}",
    "wpd wps": f"It is a WordPerfect or Works document. Open it in LibreOffice, {_AS_DOCX}",
    "pages": "It is an Apple Pages document. In Pages, choose File ▸ Export To ▸ Word, and import that.",
    "one onepkg onetoc2": "It is OneNote’s own file. In OneNote for Windows, choose File ▸ Export, then Section "
    "and Single File Web Page (.mht), and import that.",
    "gdoc": "It is only a shortcut to Google Docs. Open it, choose File ▸ Download ▸ Microsoft Word, and import that.",
    "gsheet": "It is only a shortcut to Google Sheets. Open it, choose File ▸ Download ▸ Microsoft Excel, and "
    "import that.",
    "enex": "It is an Evernote export. In Evernote, export the notebook as web pages (.html), and import those.",
    "webarchive": "It is a Safari web archive. Open it in TextEdit, " + _AS_DOCX,
    "epub": "It is an EPUB book. Convert it to .docx, in Calibre for one, and import that.",
    "ppt pptx odp key": "It is a slide show. Copy its text into a Word document (.docx), and import that.",
    "xls xlsb": f"It is an old or binary Excel workbook. {_AS_XLSX}",
    "ods": f"It is an OpenDocument spreadsheet. {_AS_XLSX}",
    "numbers": "It is an Apple Numbers spreadsheet. Export it as XLSX or CSV, and import that.",
    "7z": f"It is a 7-Zip archive. {_UNPACK}",
    "rar": f"It is a RAR archive. {_UNPACK}",
    "tar tgz gz bz2 xz": f"It is a tar or gzip archive. {_UNPACK}",
    "zip": "It is an archive inside too many others. Import it by itself.",
    "scriv scrivx": _SCRIVENER,
    "ldb": "It is part of a Foundry VTT database. In Foundry, right-click the journal, choose Export Data, "
    "and import that.",
    "lk": _LEGENDKEEPER,
    "rwexport rwoutput": "It is a Realm Works export. Convert it to Markdown, or print it to a Word document (.docx), "
    "and import that.",
    "pdf": "It is a PDF. To keep it and read it here, open a record and use Edit ▸ Attach a file.",
    "pantheon": "It is a campaign. Open it, export it as JSON, and import that.",
    "pantheon-adventure": "It is an adventure. Use File ▸ Load an adventure.",
    "pantheon-sheet": "It is a sheet. Load it in the sheet designer.",
    "map": "In Azgaar’s generator, export the states, burgs, religions and relations as CSV, and import those.",
}
_ADVICE = {ending: advice for endings, advice in _BY_ENDINGS.items() for ending in endings.split()}
_UNKNOWN = "Pantheon reads Word, HTML, Markdown, text, CSV, TSV, XLSX and JSON, and this is none of them."
_JSON_SIGNS = {rb'"entityClass"\s*:|worldanvil\.com': _WORLD_ANVIL, rb'"exportId"\s*:': _LEGENDKEEPER}
_BUNDLE = re.compile(r"(?i)(?:^|/)([^/]+\.(scriv|pages|numbers|rtfd))/")


def advice_for(file: SourceFile) -> str:
    """Say what a file that no reader takes is, and what to do."""
    return _ADVICE.get(file.ending, _UNKNOWN)


def advice_for_json(file: SourceFile) -> str:
    """Name the program that wrote a JSON file which could not be imported, if it shows."""
    try:
        data = file.read() if file.ending == "json" and file.size < 200 << 20 else b""
    except UserError:
        return ""
    return next((advice for sign, advice in _JSON_SIGNS.items() if re.search(sign, data)), "")


def bundle_of(file: SourceFile) -> tuple[str, str] | None:
    """Return the name of the folder that is really one document and holds this file, with the advice for it."""
    found = _BUNDLE.search(file.path if file.alone else f"{file.origin}/{file.path}")
    return (found[1], _ADVICE[found[2].lower()]) if found else None
