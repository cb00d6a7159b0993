"""What every installed copy of the program must be able to do. Each check raises SystemExit if it cannot."""

import io
import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pypdfium2
from PIL import Image

from product import ROOT, VERSION, run

HERO = "Kallisto"
PAGES = ("manual", "reference", "relations", "diplomacy", "timeline")
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_LINK = f'<Relationships><Relationship Id="r" Type="{_OFFICE}/{{}}" Target="{{}}"/></Relationships>'
_ROW = '<row r="{0}"><c r="A{0}" t="inlineStr"><is><t>{1}</t></is></c></row>'
WORKBOOK = {
    "_rels/.rels": _LINK.format("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": _LINK.format("worksheet", "worksheets/sheet1.xml"),
    "xl/workbook.xml": f'<workbook xmlns:r="{_OFFICE}"><sheets><sheet name="Items" r:id="r"/></sheets></workbook>',
    "xl/worksheets/sheet1.xml": (
        f"<worksheet><sheetData>{_ROW.format(1, 'Name')}{_ROW.format(2, 'Bronze lamp')}</sheetData></worksheet>"
    ),
}
DOCUMENT = {
    "word/document.xml": (
        '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>'
        "<w:p><w:r><w:t>The tide turns at noon.</w:t></w:r></w:p></w:body></w:document>"
    )
}
# Only the words are black, so a missing font would leave none.
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"><rect width="40" height="20" fill="red"/>'
    '<text y="18" font-size="20">Ion</text></svg>'
)
LONG_WORDS = ("incomprehensibility", "extraordinarily", "misunderstanding", "uncharacteristically")
EMOJI = "🐉"


def expect(is_so: object, claim: str) -> None:
    if not is_so:
        raise SystemExit(f"Failed: {claim}")


def pdf_text(path: Path) -> str:
    with pypdfium2.PdfDocument(path) as document:
        return "".join(page.get_textpage().get_text_range() for page in document)


def _write_imports(folder: Path) -> set[str]:
    """A file for each library that the importers use. Gives the names of the records in them."""
    folder.mkdir()
    (folder / "Harbour.md").write_text(f"---\naliases: [Quay]\n---\n[[{HERO}]] sails from here.", "utf-8")
    (folder / "places.csv").write_text(
        "Name;Notes\nCafé des Moires;Près du marché, à côté du théâtre\n", "cp1252"
    )
    for file, parts in {"items.xlsx": WORKBOOK, "Tides.docx": DOCUMENT}.items():
        with zipfile.ZipFile(folder / file, "w") as archive:
            for name, text in parts.items():
                archive.writestr(name, text)
    (folder / "Omen.md").write_text(f"{EMOJI} " + f"the {' '.join(LONG_WORDS)} " * 12, "utf-8")
    return {"Harbour", "Café des Moires", "Bronze lamp", "Tides", "Omen"}


def _pictures_in(export: Path) -> list[Image.Image]:
    with zipfile.ZipFile(export) as archive:
        names = [name for name in archive.namelist() if name.endswith((".png", ".jpg", ".webp"))]
        return [Image.open(io.BytesIO(archive.read(name))).convert("RGB") for name in names]


def _try_drawing(command: Path, folder: Path) -> None:
    """Draw an SVG, and then a world, in a campaign that has no other pictures."""

    def pictures_after(verb: str, *arguments: object) -> list[Image.Image]:
        run(command, verb, "World.pantheon", *arguments, folder=folder)
        run(command, "export", "World.pantheon", f"{verb}.zip", "--format", "html", folder=folder)
        return _pictures_in(folder / f"{verb}.zip")

    run(command, "new", "World.pantheon", folder=folder)
    (folder / "sign.svg").write_text(SVG, "utf-8")
    signs = pictures_after("add", "place", "Ion", "--set", "portrait=sign.svg", "--share")
    darkest, brightest = signs[0].getchannel("R").getextrema()
    expect(darkest < 50 and brightest > 200, "an SVG is drawn, with its words")
    pictures = pictures_after("generate", "world", "--count", 2, "--seed", 1, "--share")
    maps = [picture for picture in pictures if picture not in signs and picture.width > 1000]
    expect(maps and maps[0].entropy() > 4, "a world's map is drawn")
    maps[0].save(folder / "drawn-map.png")


def try_commands(command: Path, folder: Path) -> Path:
    """Make, fill, print and export a campaign, and give its path."""
    campaign = folder / "Evening at Ænos.pantheon"

    def pantheon(verb: str, *arguments: object) -> str:
        return run(command, verb, campaign, *arguments, folder=folder)

    expect(VERSION in run(command, "--version", folder=folder), "the command prints its version")
    expect(json.loads(run(command, "odds", "dice", "2d6", "--json"))["7"] == "1/6", "the odds are right")
    pantheon("new", "--sample", "ionian-boar")
    pantheon("generate", "nation", "--count", 2, "--seed", 1)
    for suffix in ("png", "webp", "avif", "jpg"):
        Image.linear_gradient("L").save(picture := folder / f"portrait.{suffix}")
        pantheon("edit", HERO, "--set", f"portrait={picture}")
    pantheon("pdf", HERO, "-o", "hero.pdf")
    expect(HERO in pdf_text(folder / "hero.pdf"), "the hero's sheet prints")
    pantheon("add", "note", "שלום مرحبا")  # Right-to-left words need two more libraries.

    names = _write_imports(folder / "notes")
    pantheon("import", *(folder / "notes").iterdir())
    absent = names - {record["name"] for record in json.loads(pantheon("list", "--json"))}
    expect(not absent, f"the import brings in {absent}")
    expect(json.loads(pantheon("search", "Quay", "--json"))[0]["name"] == "Harbour", "search finds an alias")
    expect("The tide turns at noon" in pantheon("show", "Tides"), "a Word document is read")

    pantheon("pdf", "--layout", "book", "--gm", "-o", "book.pdf")
    expect(HERO in (book := pdf_text(folder / "book.pdf")), "the book prints")
    expect(EMOJI in book, "an emoji prints")
    divided = re.findall(r"(\w+)[-\x02\ufffe]\s*(\w+)", book)  # PDFium marks a hyphen that ends a line.
    expect(any(head + tail in LONG_WORDS for head, tail in divided), "long words are hyphenated")

    for form, suffix in {"markdown": ".md", "csv": ".csv", "html": ".html"}.items():
        pantheon("export", f"{form}.zip", "--format", form)
        with zipfile.ZipFile(folder / f"{form}.zip") as export:
            pages = [export.read(name) for name in export.namelist() if name.endswith(suffix)]
        expect(any(HERO.encode() in page for page in pages), f"the {form} export has the hero")
    pantheon("export", "all.json", "--format", "json")
    expect(HERO in (folder / "all.json").read_text("utf-8"), "the json export has the hero")
    pantheon("check")
    _try_drawing(command, folder)
    return campaign


def _files(folder: Path) -> set[Path]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix not in (".py", ".pyc"))
    return {path.relative_to(folder) for path in files if not path.name.startswith(".")}


def _modules() -> set[str]:
    sources = (ROOT / "pantheon_desktop").rglob("*.py")
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in sources)
    return {name.removesuffix(".__init__") for name in names} - {"pantheon_desktop"}


def try_window(tour: list[str | Path], campaign: Path, folder: Path) -> None:
    """Run frozen/tour.py, and hold what it found against the checkout."""
    done = subprocess.run([*tour, campaign, folder], cwd=folder, capture_output=True, timeout=600)
    said = done.stderr.decode(errors="replace")
    expect(done.returncode == 0 and "Traceback" not in said, f"the window and its jobs end well\n{said}")
    report = json.loads((folder / "report.json").read_text("utf-8"))
    expect(not report["errors"], "the window works without errors\n" + "\n".join(report["errors"]))
    if sys.platform == "linux":
        expect(report["platform"] == "xcb", f"a real window opens on {os.environ['DISPLAY']}")
    expect(HERO in pdf_text(folder / "party.pdf"), "the window prints the party")
    expect(report["found_in_pdf"], "the window reads an attached PDF")
    expect(report["known_words"] == ["colour", "color", "sword"], "spelling is checked")
    expect(report["suggestion"] == "sword", "a spelling is suggested")
    expect(report["added_words"] == ["zwaard", "zwaarden"], "an added dictionary is read")
    for page in PAGES:
        expect((folder / f"{page}.png").exists(), f"the {page} page opens")
    expect(report["icon"] and {"jpeg", "png"} <= {*report["pictures"]}, "Qt reads our pictures")
    expect({"EB Garamond", "Source Sans Pro"} <= {*report["fonts"]}, "the window has its fonts")

    resources = Path(report["resources"])
    expect(not resources.is_relative_to(ROOT), "the program runs outside the checkout")
    expect(not (resources / "manual" / "development").exists(), "the developers' pages stay out")
    manual = {path for path in _files(ROOT / "docs") if path.parts[0] != "development"}
    absent = {
        *(_modules() - {*report["modules"]}),
        *(_files(ROOT / "resources") - _files(resources)),
        *(manual - _files(resources / "manual")),
    }
    expect(
        not absent,
        f"all of the checkout is there, but not {sorted(map(str, absent))}. Build or commit again.",
    )
