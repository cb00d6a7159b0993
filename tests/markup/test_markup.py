import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantheon_desktop.exchange.wiki.prose import HtmlProse
from pantheon_desktop.markup.blocks import by_table, parse_blocks
from pantheon_desktop.markup.links import Link, find_links, link_to, rewrite_links
from pantheon_desktop.markup.mentions import unlinked_mentions
from pantheon_desktop.markup.secrets import public_text

PIECES = [
    "[[",
    "]]",
    "|",
    "#",
    "^",
    "> ",
    "[!secret]",
    "%%",
    "\n",
    "\n\n",
    "`",
    "```",
    "a",
    "Ζ",
    "😀",
    " ",
    "- ",
    "*",
    "<b>",
]
markdown = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


def words(text):
    return "".join(
        s.text for block in parse_blocks(text) for spans in (block.spans, *block.cells) for s in spans
    )


@pytest.mark.parametrize(
    "text",
    [
        "> [!secret]\n> MARK",
        "> [!SECRET]- MARK\n> MARK\n>\n> MARK",
        ">[!secret]\nMARK, on a line that lacks its mark",
        "- item\n  > [!secret]\n  > MARK",
        "1. > [!secret] MARK",
        "> [!read-aloud]\n> > [!secret]\n> > MARK",
        "[!secret] MARK",
        "> [!secret]\r\n> MARK\r\n> MARK",
        "> [!secret]\n> One\n\n> MARK, after a deleted line",
        "> [!GM] MARK",
        "%%MARK%%",
        "%%\nMARK\n\nMARK\n%%",
        "<!-- MARK -->",
        "![[MARK.png]] ![a](MARK.png)",
        "[[MARK|a stranger]]",
        "[[MARK^0123456789#MARK|a stranger]]",
    ],
)
def test_secrets_are_hidden_and_the_rest_is_kept(text):
    shown = public_text(f"Before\n\n{text}\n\nAfter")
    assert "MARK" not in shown
    assert shown.startswith("Before") and shown.endswith("After")


@pytest.mark.parametrize("text", ["%% MARK\n\nMARK", "100%% sure %%MARK%% MARK", "<!-- MARK\n\nMARK"])
def test_an_unclosed_comment_hides_everything_after_it(text):
    assert "MARK" not in public_text(text)


@given(markdown, markdown)
def test_no_surrounding_text_exposes_a_secret(before, after):
    assert "MARK" not in public_text(f"{before}\n> [!secret]\n> MARK\n{after}")


@given(markdown)
def test_any_text_parses_and_an_idle_rewrite_changes_nothing(text):
    parse_blocks(text)
    assert rewrite_links(text, lambda link: link) == text


@given(st.text(min_size=1, max_size=30) | st.text("a `~*", min_size=1), st.booleans())
def test_any_name_can_be_linked(name, ambiguous):
    link = link_to(name, "0123456789", ambiguous)
    assert find_links(f"see {link.source()} or {link.source()}, `[[not this]]`") == [link, link]


def test_the_parts_of_a_link():
    assert find_links("[[Ion^0123456789#Port|the isle]] [[Guard #2]] [[A\\|b]] é `[[code]]`") == [
        Link("Ion", "0123456789", "Port", "the isle"),
        Link("Guard #2"),
        Link("A", label="b"),
    ]


def test_a_label_added_inside_a_table_escapes_its_pipe():
    assert rewrite_links("| [[A]] | x |", lambda link: Link("B", label="A")) == "| [[B\\|A]] | x |"


@pytest.mark.parametrize(
    "text",
    ["Sword <of doom> +1", "x<y R&D", "<div>kept</div>", "[Rumour]: false", "1d6*10 and 2d6*100, 2*3*4"],
)
def test_text_that_looks_like_markup_stays_text(text):
    assert words(text) == text


def test_blocks_know_their_boxes_and_lists():
    blocks = parse_blocks("# T\n\n> [!read-aloud]\n> Hear **this**\n\n2. a\n3. b")
    assert [(b.type, b.callout, b.bullet) for b in blocks] == [
        ("heading", "", ""),
        ("paragraph", "read-aloud", ""),
        ("paragraph", "", "2."),
        ("paragraph", "", "3."),
    ]
    assert [(span.text, span.bold) for span in blocks[1].spans] == [("Hear ", False), ("this", True)]


def test_a_box_after_a_secret_is_public_and_a_surplus_cell_is_kept():
    assert "Hear" in public_text("> [!secret]\n> MARK\n\n> [!read-aloud]\n> Hear")
    assert "extra" in words("| a | b |\n|---|---|\n| 1 | 2 | extra |")


def test_highlights_footnotes_and_block_ids_are_not_shown_raw():
    text = "A ==bright **sun**==[^b][^a] rose^[At [[Ion]].] ^dawn\n\n"
    text += "[^a]: One\n\n    more\n[^b]: Two\n\n`==x==` a == b[^c]"
    blocks = parse_blocks(text)
    assert [(block.bullet, "".join(span.text for span in block.spans)) for block in blocks] == [
        ("", "A bright sun¹\u00a0² rose³"),
        ("", "==x== a == b[^c]"),
        ("", ""),
        ("1.", "Two"),
        ("2.", "One"),
        ("", "more"),
        ("3.", "At Ion."),
    ]
    assert [span.text for block in blocks for span in block.spans if span.highlighted] == ["bright ", "sun"]


def test_the_wiki_shows_them_too():
    html = HtmlProse(lambda link: "", lambda key: "").text("==Hot==[^1] ^id\n\n[^1]: Very")
    assert html == '<p dir="auto"><mark>Hot</mark>¹</p><hr><ol start="1"><li><p dir="auto">Very</p></li></ol>'


def test_two_tables_with_an_empty_line_between_are_two():
    rows = parse_blocks("| a |\n|---|\n| 1 |\n\n| b | c |\n|---|---|\n| 2 | 3 |")
    assert [[len(row.cells) for row in table] for table in by_table(rows)] == [[1, 1], [2, 2]]


def test_no_link_is_suggested_in_a_mark_that_hides_something():
    text = "[!gm Odo] [^Odo] ![Odo](a b.png) Odo ^Odo"
    assert list(unlinked_mentions(text, {"odo"})) == [(33, 36)]
