"""HTML in the shapes that browsers, word processors and spreadsheets put on the clipboard."""

import random

import pytest

from pantheon_desktop.markup.foreign.html import from_clipboard, from_html
from pantheon_desktop.markup.secrets import public_text


def word_item(level, mark, words):
    return (
        f"<p class=MsoListParagraph style='text-indent:-18.0pt;mso-list:l0 level{level} lfo1'>"
        f"<![if !supportLists]><span style='font-family:Symbol'><span style='mso-list:Ignore'>{mark}"
        f"<span style='font:7.0pt'>&nbsp;&nbsp;\n</span></span></span><![endif]>{words}<o:p></o:p></p>\n"
    )


def google(words, style=""):
    base = "color:#000000;background-color:transparent;font-weight:400;white-space:pre;white-space:pre-wrap;"
    return f'<span style="{base}{style}">{words}</span>'


def google_item(level, words):
    return f'<li dir="ltr" aria-level="{level}" style="white-space:pre"><p role="presentation">{google(words)}</p></li>'


WORD = (
    "<html><head><style><!-- p.MsoNormal {margin:0cm;} --></style><!--[if gte mso 9]><xml>x</xml><![endif]-->"
    "</head><body><!--StartFragment--><p class=MsoTitle>The Mill</p><p class=MsoNormal>It is <b style='mso-bidi-"
    "font-weight:normal'>very\ntall</b>.<a href='#_ftn1'>[1]</a></p><p class=MsoNormal><o:p>&nbsp;</o:p></p>"
    + word_item(1, "3.", "Flour")
    + word_item(2, "o", "Rye")
    + word_item(1, "4.", "Rats")
    + "<div style='mso-element:footnote'><p><a href='#_ftnref1'>[1]</a> Nine ells.</p></div></body></html>"
)
DOCS = (
    f'<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1"><h2>{google("Mill")}</h2><p>'
    + google("Very ", "font-weight:700")
    + google("tall ", "font-weight:700")
    + google("and old", "font-style:italic")
    + f'<a href="https://www.google.com/url?q=https://example.org/a(b)&amp;sa=D">{google(" mill")}</a></p>'
    + f"<ul>{google_item(1, 'Flour')}<ul>{google_item(2, 'Rye')}</ul>{google_item(1, 'Rats')}</ul><br></b>"
)
EXCEL = (
    "<style><!--.xl65 {font-weight:700;color:white;background:black}\n.xl66 {font-style:italic}--></style><table>"
    "<col span=3><tr><td colspan=3>Prices</td></tr><tr><td class=xl65>Ware</td><td class=xl65>Cost</td><td></td></tr>"
    "<tr><td rowspan=2 class=xl66>Rye</td><td>2|3</td></tr><tr><td>4<br>a sack</td></tr><tr><td></td></tr></table>"
)


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (
            WORD,
            "# The Mill\n\nIt is **very tall**.[^ftn1]\n\n3. Flour\n   - Rye\n4. Rats\n\n[^ftn1]: Nine ells.",
        ),
        (
            DOCS,
            "## Mill\n\n**Very tall** *and old* [mill](https://example.org/a%28b%29)\n\n- Flour\n  - Rye\n- Rats",
        ),
        (EXCEL, "Prices\n\n| Ware | Cost |\n|---|---|\n| *Rye* | 2\\|3 |\n|  | 4 a sack |"),
        ("<table><tr><td><b>One</b> cell</td></tr></table>", "**One** cell"),
        ("<ol><li value=3>a<li>b</ol>", "3. a\n4. b"),
        ("<ol start=9><li>a<ul><li>b<li>c</ul><li>d</ol>", "9. a\n   - b\n   - c\n10. d"),
        ("<ul><li><input type=checkbox checked> Done</ul>", "- [x] Done"),
        ("<blockquote><p>a</p><p>b<br>c</p></blockquote><hr>", "> a\n>\n> b\n> c\n\n---"),
        ("<pre><code>a  *b\n  c</code></pre>", "```\na  *b\n  c\n```"),
        ("<b>Speed:</b>30, <i>fireball*</i>, 2*3", "**Speed**:30, *fireball\\**, 2*3"),
        ("<a href='javascript:x()'>a</a> <a href='/b'>b</a> <img src='https://example.org/c.png'>", "a b"),
        ("<div>a</div><div>b [[Mill]]</div><script>c</script>", "a\nb [[Mill]]"),
        (
            "<table><tr><td style='background:navy'><span style='color:white'>a</span><td>b</table>",
            "| a | b |\n|---|---|",
        ),
    ],
)
def test_the_shape_is_kept(html, markdown):
    assert from_html(html).text == markdown


SECRETS = [
    "<span style='display:none;mso-hide:all'>MARK</span>",
    google("MARK", "color:#ffffff"),
    "<span style='background:black'><span style='color:black'>MARK</span></span>",
    "<span class='md-spoiler-text'><b>MARK</b> 5%%% `MARK </span>",
    "<div style='mso-element:comment-list'><div><p>MARK</p><p>MARK</p></div></div>",
    "<div><p><a href='#cmnt_ref1'>[a]</a>MARK</p><p>MARK</p></div>",
    "<del datetime='2020-01-01'>MARK</del>",
    "<!-- MARK -->",
    "<details><summary>Spoiler</summary><p>MARK</p><ul><li>MARK</ul></details>",
    "<table><tr><td>a<td data-sheets-note='MARK'>b<tr hidden><td>MARK<td>MARK</table>",
    "<table><col><col style='display:none'><tr><td>a<td>MARK<tbody hidden><tr><td>MARK</table>",
    "<ul><li class=secret>MARK<ul><li>MARK</ul></li><li>a</ul>",
    "<pre>a <span hidden>MARK</span></pre>",
    "%%MARK <span hidden>MARK</span> MARK%%",
    "<a href='https://example.org/MARK' hidden>MARK</a>",
]
FRAMES = [
    "{}",
    "<b>{}</b>",
    "<div>`{}`</div>",
    "<blockquote>{}</blockquote>",
    "<ol><li>{}</li></ol>",
    "<h2>{}</h2>",
]
FRAMES += [
    "<table><tr><td>a</td><td>{}</td></tr></table>",
    "<a href='https://example.org'>{}</a>",
    "<i>5%{}%</i>",
]


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_stays_one_wherever_it_stands(secret):
    chance = random.Random(secret)
    nested = [chance.choice(FRAMES).format(chance.choice(FRAMES)) for _ in range(20)]
    for frame in FRAMES + nested:
        html = f"<p>OPEN</p>{frame.format(secret)}"
        for hidden in from_html(html), from_html(html, True), from_clipboard("MARK", html, plain=True):
            assert "MARK" in hidden.text and "MARK" not in public_text(hidden.text), (html, hidden.text)
            assert "OPEN" in public_text(hidden.text)


def test_hooks_give_pictures_and_links():
    html = "<p><a href='mill.html'>the <b>mill</b></a> <a href='x.html'>x</a></p><img src=a width=200><img src=b>"
    hidden = from_html(
        html + "<img src=a hidden>",
        picture=lambda source: "a" * 64 if source == "a" else "",
        link=lambda href, words: f"[[Mill|{words}]]" if href == "mill.html" else "",
    )
    picture = f"(picture:{'a' * 64})"
    assert hidden.text == f"[[Mill|the mill]] x\n\n![200]{picture}%%![]{picture}%%"


def test_source_text_is_pasted_as_it_is():
    coloured = '<div style="font-family: monospace;white-space: pre;"><b>**a**</b></div>'
    assert from_clipboard("**a**", coloured).text == "**a**"
    assert from_clipboard("- a\n  - b", "<div>- a</div><div>  - b</div>").text == "- a\n  - b"


def test_a_box_that_a_mark_heads_is_secret_to_its_edge():
    box = "<table><tr><td><p><b>DM Note</b></p><p>MARK</p><h1>MARK</h1><p>MARK</p></td></tr></table>"
    assert public_text(from_html(f"<p>Before.</p>{box}<p>After.</p>").text).split() == ["Before.", "After."]
