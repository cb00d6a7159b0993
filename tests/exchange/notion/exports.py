"""Notion exports, made on the spot. Every word that starts with "zz" is private."""

from tests.exchange.sources import png, zipped

HOME, NPCS, MARA, ODO, ION, PLOT, DEEP, VIEW = (f"{digit}" * 32 for digit in "1234567a")
_TABLE = (
    '\ufeffName,Tags,GM Notes,Home,Secret,Debt\nMara: the Keeper,"old, kind","zzfirst\n\nzzsecond",'
    f"Ion (../Ion%20{ION}.md),No,12\nOdo,,,,Yes,\nPageless,,zzcell,,No,3\n"
)
MARKDOWN = {
    f"Coast {HOME}.md": f"# Coast\n\n[NPCs](Coast/NPCs%20{NPCS}.csv) live in "
    f"[the port](https://www.notion.so/Ion-{ION}?pvs=21).\n\n![a (1).png](Coast/a%20(1).png)\n\n"
    "[Deed.pdf](Coast/Deed.pdf)\n\n<aside>\n💡\n\nLow tide.\n\n</aside>\n\n"
    "<aside>\n💡\n\n**GM Notes**\n\n# zzinside\n\nzzbelow\n</aside>\n\n"
    "<aside>\n🔒 zzcallout\n\nzzmore\n\n</aside>\n\n- GM Notes\n    \n    zztoggle\n    \n\nOpen again.",
    "Coast/a (1).png": png(),
    "Coast/Deed.pdf": b"%PDF-1.4",
    f"Coast/Ion {ION}.md": f"# Ion\n\nRuler: none\n\n| A | B |\n|---|---|\n| [Her](NPCs/Mara%20{MARA}.md) | b |",
    f"Coast/NPCs {NPCS}.csv": "\ufeffName,Tags\nOdo,\n",
    f"Coast/NPCs {NPCS}_all.csv": _TABLE,
    f"Coast/View {VIEW}.csv": "\ufeffName,Debt\nOdo,\nPageless,3\n",
    f"Coast/NPCs/Mara the Keeper {MARA}.md": "# Mara: the Keeper\n\nTags: old, kind\nGM Notes: **zzfirst**\n\n"
    f"zzsecond\nHome: Ion (../Ion%20{ION}.md)\nSecret: No\nDebt: 12\n\nShe keeps the light.",
    f"Coast/NPCs/Odo {ODO}.md": "# Odo\n\nSecret: Yes\n\nzzrow",
    f"Coast/GM Notes {PLOT}.md": "# GM Notes\n\nzzpage\n\n# Later\n\nzzlater",
    f"Coast/GM Notes/Wreck {DEEP}.md": "# Wreck\n\nzzsubpage",
    "index.html": "<p>Workspace identifier</p>",
}


def page(title, body, properties=(), after=""):
    rows = "".join(
        f'<tr class="property-row"><th>{key}</th><td>{value}</td></tr>' for key, value in properties
    )
    header = f'<header><h1 class="page-title">{title}</h1><table class="properties">{rows}</table></header>'
    return f'<html><body><article>{header}<div class="page-body">{body}</div></article>{after}</body></html>'


HTML = {
    f"Coast {HOME}.html": page(
        "Coast",
        '<nav><a href="#a">zzcontents</a></nav><p>Open again.</p><table class="collection-content"><tr><th>Name</th>'
        f'<th>Motive</th></tr><tr><td class="cell-title"><a href="Coast/NPCs/Mara%20{MARA}.html">Mara</a></td>'
        '<td>zzmotive</td></tr></table><ul class="toggle"><li><details><summary>GM Notes</summary><p>zztoggle</p>'
        '</details></li></ul><figure class="callout"><div><span class="icon">🔒</span></div><div><p>zzcallout</p>'
        '<p>zzmore</p></div></figure><details><summary style="font-size:1.5em">Secrets</summary><p>zzheading</p>'
        "</details>",
        after='<span class="sans"><p>zzcomment</p></span>',
    ),
    f"Coast/Ion {ION}.html": page("Ion", '<img src="a%20(1).png">'),
    "Coast/a (1).png": png(),
    f"Coast/NPCs {NPCS}.html": page("NPCs", ""),
    f"Coast/NPCs/Mara {MARA}.html": page(
        "Mara: the Keeper",
        "<p>She keeps the light.</p>",
        [
            ("Tags", '<span class="selected-value">old</span><span class="selected-value">kind</span>'),
            ("Motive", "zzmotive"),
            ("Home", f'<a href="../Ion%20{ION}.html"><span class="icon">⚓</span>Ion</a>'),
            ("Secret", '<div class="checkbox checkbox-off"></div>'),
            ("Debt", "12"),
        ],
    ),
}


def download(files, name="Export-1"):
    """In two parts, inside a third ZIP."""
    named = [(f"{name}/{path}", content) for path, content in files.items()]
    return zipped({f"{name}-Part-{at + 1}.zip": zipped(dict(named[at::2])) for at in (0, 1)})
