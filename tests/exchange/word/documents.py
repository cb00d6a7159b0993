"""Word documents, made on the spot."""

from tests.exchange.sources import png, zipped

_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_NAMES = (
    f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{_RELATIONS}" '
    'xmlns:v="urn:schemas-microsoft-com:vml"'
)
VANISH = "<w:vanish/>"


def run(words, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{words}</w:t></w:r>'


def paragraph(*runs, style="", look=""):
    inside = "".join(part if part.startswith("<") else run(part) for part in runs)
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    return f"<w:p><w:pPr>{named}{look}</w:pPr>{inside}</w:p>"


def heading(level, *runs):
    return paragraph(*runs, style=f"H{level}")


def item(words, level=0):
    return paragraph(words, look=f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>')


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def reference(kind, number, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:{kind}Reference w:id="{number}"/></w:r>'


def picture(relation="red", look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:pict><v:shape><v:imagedata r:id="{relation}"/></v:shape></w:pict></w:r>'


def style(key, name, inside="", kind="paragraph"):
    return f'<w:style w:type="{kind}" w:styleId="{key}"><w:name w:val="{name}"/>{inside}</w:style>'


def parts(*blocks, footnotes=(), comments=(), styles=""):
    def listed(kind, texts):
        notes = "".join(
            f'<w:{kind} w:id="{at}">{paragraph(text)}</w:{kind}>' for at, text in enumerate(texts, 1)
        )
        return f"<w:{kind}s {_NAMES}>{notes}</w:{kind}s>"

    styles += "".join(style(f"H{level}", f"heading {level}") for level in (1, 2, 3))
    levels = "".join(f'<w:lvl w:ilvl="{at}"><w:numFmt w:val="bullet"/></w:lvl>' for at in (0, 1))
    targets = {"red": "media/red.png", "blue": "media/blue.png", "outside": "../../outside.png"}
    relations = "".join(
        f'<Relationship Id="{key}" Type="{_RELATIONS}/image" Target="{target}"/>'
        for key, target in targets.items()
    )
    return {
        "word/document.xml": f"<w:document {_NAMES}><w:body>{''.join(blocks)}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {_NAMES}>{styles}</w:styles>",
        "word/footnotes.xml": listed("footnote", footnotes),
        "word/comments.xml": listed("comment", comments),
        "word/numbering.xml": f'<w:numbering {_NAMES}><w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>',
        "word/_rels/document.xml.rels": f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
        f"{relations}</Relationships>",
        "word/media/red.png": png(),
        "word/media/blue.png": png("blue"),
    }


def docx(*blocks, **others):
    return zipped(parts(*blocks, **others))


def _styled(key):
    return f'<w:rStyle w:val="{key}"/>'


# Every word that starts with "zz" is private.
GAZETTEER = parts(
    paragraph("zzcontents", style="TOC1"),
    paragraph("A coast of wrecks.", run(" zzvanished", VANISH), reference("comment", 1)),
    heading(1, "NPCs"),
    heading(2, "Mara", run(" zzalias", VANISH), reference("comment", 2)),
    paragraph("She keeps the light.", reference("footnote", 1), reference("footnote", 2, VANISH)),
    paragraph(run("zzcharacter", _styled("Child")), run("Seen.", _styled("Child") + '<w:vanish w:val="0"/>')),
    paragraph("zzparagraph", style="Aside"),
    paragraph("zznamed", style="ForGM"),
    paragraph(run("zzwhite", '<w:color w:val="FFFFFF"/>'), run(" zzblack", '<w:highlight w:val="black"/>')),
    paragraph("Kept.", "<w:del><w:r><w:delText>zzdeleted</w:delText></w:r></w:del>"),
    paragraph(f"<w:moveFrom>{run('zzmoved')}</w:moveFrom>", f"<w:ins>{run('Inserted.')}</w:ins>"),
    paragraph(picture(), picture("blue", VANISH)),
    item("Oil"),
    item("Wicks", 1),
    item(run("zzitem", VANISH)),
    table(["Ship", "Fate"], ["Gull", run("zzcell", VANISH)]),
    heading(2, run("zzheading", VANISH)),
    heading(2, "GM Notes", reference("comment", 3)),
    paragraph("zzsection", reference("footnote", 3)),
    heading(3, "zzsubsection"),
    paragraph("zzdeeper"),
    heading(2, "Odo"),
    paragraph("A wrecker.", reference("footnote", 4)),
    heading(2, run("DM only", VANISH)),
    paragraph("zzunder"),
    heading(1, "GM Notes"),
    heading(2, "zztraitor"),
    paragraph("zzplot"),
    footnotes=["Since the flood.", "zzfootnote", "zzcalled", "Or so they say."],
    comments=["zzcomment 100%% sure", "zzremark", "zzquery"],
    styles=style("Base", "Quiet", f"<w:rPr>{VANISH}</w:rPr>", "character")
    + style("Child", "Quieter", '<w:basedOn w:val="Base"/>', "character")
    + style("Aside", "Aside", f"<w:rPr>{VANISH}</w:rPr>")
    + style("ForGM", "GM Only")
    + style("TOC1", "toc 1"),
)
