"""Importing a Word document, a web page and Notion's exports, and importing each again."""

from benchmarks.campaigns import SYLLABLES
from benchmarks.processes import processor_time
from pantheon_desktop.campaign.campaign import Campaign
from tests.exchange.notion.exports import download, page
from tests.exchange.sources import bring, write
from tests.exchange.word.documents import VANISH, docx, heading, paragraph, reference, run, table

RECORDS = 200


def prose(random, count=80):
    return " ".join("".join(random.choices(SYLLABLES, k=3)) for _ in range(count))


def word_document(random, count):
    """Sections that each have hidden text, a footnote, a comment, a table and GM notes."""
    blocks = []
    for at in range(1, count):
        notes = reference("footnote", at), reference("comment", at)
        blocks += [
            heading(1, f"Person {at}"),
            paragraph(prose(random), run(prose(random, 5), VANISH), *notes),
        ]
        blocks += [table(["Boat", "Oars"], ["Gull", "4"]), heading(2, "GM Notes"), paragraph(prose(random))]
    notes = [prose(random, 8) for _ in range(1, count)]
    return docx(*blocks, footnotes=notes, comments=notes)


def web_page(random, count):
    sections = (
        f'<h1 id="h{at}">Person {at}</h1><p>{prose(random)} <a href="#h{random.randrange(1, count)}">there</a></p>'
        f"<ul><li>{prose(random, 5)}</li></ul><h2>GM Notes</h2><p>{prose(random)}</p>"
        for at in range(1, count)
    )
    return "".join(sections)


def notion_markdown(random, count):
    """One database, whose rows are related to each other."""
    files, rows = {}, ["Name,Boats,Friend"]
    for at in range(1, count):
        other = random.randrange(1, count)
        friend = f"Person {other} (Person%20{other}%20{other:032}.md)"
        rows.append(f"Person {at},{at},{friend}")
        files[f"NPCs/Person {at} {at:032}.md"] = (
            f"# Person {at}\n\nBoats: {at}\nFriend: {friend}\n\n{prose(random)}"
        )
    return download(files | {f"NPCs {0:032}_all.csv": "\n".join(rows)})


def notion_html(random, count):
    files = {f"NPCs {0:032}.html": page("NPCs", "")}
    for at in range(1, count):
        other = random.randrange(1, count)
        properties = [("Boats", at), ("Friend", f'<a href="Person%20{other:032}.html">Person {other}</a>')]
        files[f"NPCs/Person {at:032}.html"] = page(f"Person {at}", f"<p>{prose(random)}</p>", properties)
    return download(files)


SOURCES = (
    ("Word", "a.docx", word_document),
    ("HTML", "a.html", web_page),
    ("Notion’s Markdown", "a.zip", notion_markdown),
    ("Notion’s HTML", "b.zip", notion_html),
)


def documents(folder, random, times):
    """Seconds of processor time."""
    figures = {}
    for title, name, make in SOURCES:
        source = write(folder, {name: make(random, RECORDS * times)}) / name
        with Campaign.create(folder / f"{name}.pantheon", "pantheon") as campaign:
            for work, outcome in ((f"import {RECORDS} records", "added"), ("import again", "unchanged")):
                began = processor_time()
                report = bring(campaign, source, split=1)
                figures[f"{title}: {work}"] = processor_time() - began
                assert report.count(outcome) == RECORDS * times
    return figures
