import re
from base64 import b64encode
from email.message import EmailMessage

import pytest

from pantheon_desktop.campaign import records
from tests.exchange.players import players_get, share_one_by_one
from tests.exchange.sources import bring, bring_files, everything, links_of, png, said, write, zipped

# As Google Docs exports it. Every word that starts with "zz" is private.
GOOGLE = """<html><head><style>.c1{font-weight:700}.c2{color:#ffffff}</style></head><body class="doc-content">
<p class="title"><span>Coast</span></p>
<p><a href="#h.ion">Ion</a> <a href="#h.ion">1</a></p><p><a href="#h.plot">zzplot</a> <a href="#h.plot">2</a></p>
<h1 id="h.ion"><span>Ion</span></h1>
<p><span class="c1">A port.</span><sup><a href="#cmnt1" id="cmnt_ref1">[a]</a></sup><span class="c2">zzwhite</span>
<sup><a href="#ftnt1" id="ftnt_ref1">[1]</a></sup><img src="images/image1.png"></p>
<ul class="lst-kix_a-0"><li>Oil</li></ul><ul class="lst-kix_a-1"><li>Wicks</li></ul>
<div hidden><h1>zzhidden</h1></div><!-- zzremark --><del datetime="2020">zzdeleted</del>
<h1>Sel</h1><p>An isle.</p>
<h1><a href="#h.gm" id="h.gm">GM Notes</a></h1><h2 id="h.plot">zzplot</h2>
<p>zzsection<sup><a href="#ftnt2" id="ftnt_ref2">[2]</a></sup></p><hr>
<div><p><a href="#ftnt_ref1" id="ftnt1">[1]</a><span> Since the flood.</span></p></div>
<div><p><a href="#ftnt_ref2" id="ftnt2">[2]</a><span> zzfootnote</span></p><p>zzmore</p></div>
<div><p><a href="#cmnt_ref1" id="cmnt1">[a]</a><span>zzcomment</span></p><p>zzreply</p></div>
</body></html>"""


def web_archive(*pages):
    title = "<p style='margin:0in;font-family:\"Calibri Light\";font-size:20.0pt'>{}</p>"
    body = "".join(f"<div>{title.format(name)}{html}</div>" for name, html in pages)
    message = EmailMessage()
    message.set_content(
        f"<meta name=ProgId content=OneNote.File><body>{body}", "html", cte="quoted-printable"
    )
    message.add_related(
        png(), "image", "png", headers=["Content-Location: file:///C:/1/A_files/image001.png"]
    )
    return message.as_bytes()


@pytest.mark.parametrize("split", [0, 1, 2])
def test_nothing_private_reaches_players_and_the_gm_keeps_it(campaign, split):
    bring_files(campaign, {"Coast.html": GOOGLE}, split=split)
    assert set(re.findall(r"zz[a-z]+", str(everything(campaign)))) == set(re.findall(r"zz[a-z]+", GOOGLE))
    share_one_by_one(campaign)
    seen = players_get(campaign)
    assert (
        not [word for word in re.findall(r"zz[a-z]+", GOOGLE) if word in seen]
        and "Since the flood" in seen
        and "An isle" in seen
    )


@pytest.mark.parametrize(
    "html",
    [
        "<h2>GM Notes</h2><table><tr><td><h2>zzbox</h2><p>zzone</p></td></tr></table><p>zztwo</p>",
        "<h2>GM Notes</h2><p># of zzguards: 4</p><p>zzone</p>",
        '<p>Words<a href="#fn1">1</a></p><div hidden><ol><li id="fn1">zzone</li></ol></div>',
        '<p class="title">GM Notes</p><h1>zztab</h1><p>zzone</p><p class="title">Places</p>',
        "<table><tr><td>GM Notes</td><td><ul><li>zzone</li></ul></td></tr></table>",
        "<h1>Mara (secret: zzone)</h1>",
        '<p><a href="#sel">GM Notes</a>: zzone</p>',
        "<p>%% zzone</p><h1>zztwo</h1><p>zzthree %%</p>",
    ],
)
def test_no_cut_opens_a_secret(campaign, html):
    bring_files(campaign, {"A.html": f'<h1>Ion</h1>{html}<h1 id="sel">Sel</h1><p>An isle.</p>'}, split=3)
    share_one_by_one(campaign)
    seen, kept = players_get(campaign), str(everything(campaign))
    assert all(word in kept and word not in seen for word in re.findall(r"zz[a-z]+", html))
    assert records.find(campaign, "Sel").body == "An isle."


def test_a_google_download_keeps_its_pictures_lists_and_comments_in_their_section(campaign, tmp_path):
    archive = zipped({"Coast.html": GOOGLE, "images/image1.png": png()})
    bring(campaign, write(tmp_path, {"Coast.zip": archive}) / "Coast.zip", split=1)
    ion = records.find(campaign, "Ion").body
    assert "**A port.**%%(zzcomment zzreply)" in ion and "- Oil\n  - Wicks" in ion and "(picture:" in ion
    assert links_of(campaign, "Coast") == ["Ion"]
    alone = write(tmp_path / "Coast", {"Coast.html": GOOGLE}) / "Coast.html"
    assert bring(campaign, alone).count("unchanged") == 3


def test_googles_table_styles_hide_nothing(campaign):
    styles = "<style>.c1{height:0pt}.c2{color:#ffffff}.c3{background-color:#000000}</style>"
    head = '<tr class="c1"><td class="c3"><span class="c2">Ship</span></td><td>Fate</td></tr>'
    bring_files(
        campaign, {"A.html": f'{styles}<table>{head}<tr class="c1"><td>Gull</td><td class="c2">Sunk</table>'}
    )
    assert records.find(campaign, "A").body == "| Ship | Fate |\n|---|---|\n| Gull | %%Sunk%% |"


def test_lists_that_are_set_in_columns_stay_lists(campaign):
    cells = "<td><p>Arms</p><ul><li>Bow</li></ul></td><td><p>Arts</p><ul><li>Song</li></ul></td>"
    bring_files(campaign, {"A.html": f"<table><tr>{cells}</tr></table>"})
    assert records.find(campaign, "A").body == "Arms\n\n- Bow\n\nArts\n\n- Song"


def test_onenotes_pages_are_its_top_headings(campaign):
    pages = ("Ion", '<h1>Quay</h1><p>Café</p><img src="A_files/image001.png">'), ("Sel", "<p>An isle.</p>")
    bring_files(campaign, {"Places.mht": web_archive(*pages)}, split=1)
    assert {r.name: r.kind for r in everything(campaign)} == {
        "Places": "note",
        "Ion": "place",
        "Sel": "place",
    }
    assert records.find(campaign, "Ion").body.startswith("## Quay\n\nCafé\n\n![](picture:")


def test_pages_link_to_each_other_and_nothing_is_read_from_elsewhere(campaign):
    outside = write(campaign.path.parent, {"outside.png": png("blue")}) / "outside.png"
    sources = ["../outside.png", outside.as_uri(), "https://example.org/a.png"]
    sources.append(f"data:image/png;base64,{b64encode(png()).decode()}")
    pictures = "".join(f'<img src="{source}">' for source in sources)
    files = {"A.html": f'<p><a href="more/B%20b.htm">Bee</a> <a href="C.html">Sea</a></p>{pictures}'}
    report = bring_files(campaign, files | {"more/B b.htm": '<a href="../A.html">A</a>'})
    assert (links_of(campaign, "A"), links_of(campaign, "B b")) == (["B b"], ["A"])
    [digest] = re.findall(r"picture:(\w+)", records.find(campaign, "A").body)
    assert campaign.read.picture(digest)[0] == png() and len(said(report, "picture").split("\n")) == 3
    assert "“C.html” is not among the documents" in said(report, "link")
