import re
from random import Random

import pytest

from pantheon_desktop.markup.blocks import by_box, parse_blocks
from pantheon_desktop.markup.lines import StyledLines
from pantheon_desktop.markup.revealing import with_revealed
from pantheon_desktop.markup.secrets import SECRET, hidden_spans, marked_spans, public_text, secret_spans
from pantheon_desktop.model.errors import UserError
from tests.markup.texts import WORD, random_text, words_in


def texts(how_many=1500):
    return (random_text(Random(seed)) for seed in range(how_many))


def within(text, spans):
    return {word for start, end in spans for word in words_in(text[start:end])}


def lost(text):
    return words_in(text) - words_in(public_text(text))


def written(blocks):
    return [(block, span) for block in blocks for spans in (block.spans, *block.cells) for span in spans]


def hidden_in_format_2(text):
    """Stored texts were written to this rule."""
    marks = [match.start() for match in re.finditer("%%", text)]
    spans = [(marks[0], len(text))] if len(marks) % 2 else [*zip(marks[::2], marks[1::2], strict=True)]
    for pattern in (
        r"(?s)<!--.*?(?:-->|\Z)",
        r"!\[\[[^\[\]\n]*\]\]",
        r"(?si)\[!(?:secr|gm|spoiler).*?(?:(?<!\n)\n(?:[ \t]*\r?\n)++(?! *>(?! *\[!))|\Z)",
    ):
        spans += [match.span() for match in re.finditer(pattern, text)]
    return within(text, spans)


def test_what_format_2_hid_stays_hidden():
    for text in texts():
        assert hidden_in_format_2(text) <= lost(text) == within(text, hidden_spans(text)), text


def test_reading_marks_as_secret_exactly_what_players_lose():
    for text in texts():
        spans = written(parse_blocks(text))
        marked = " ".join(span.text for block, span in spans if span.comment or block.callout == SECRET)
        plain = " ".join(span.text for block, span in spans if not span.comment and block.callout != SECRET)
        assert words_in(marked) <= lost(text) and not words_in(plain) & lost(text), text


def test_reveal_publishes_the_chosen_block_and_nothing_else():
    tried = refused = 0
    for text in texts():
        secrets = secret_spans(text)
        for chosen in secrets:
            tried += 1
            try:
                changed, _ = with_revealed(text, chosen[0])
            except UserError:
                refused += 1
                continue
            others = marked_spans(text, [other for other in secrets if other != chosen])
            assert within(changed, marked_spans(changed, secret_spans(changed))) == within(text, others), text
            assert WORD.findall(changed) == WORD.findall(text)
    assert tried > 1000 and refused < tried / 100


def test_the_short_cut_for_typing_gives_what_reading_afresh_does():
    random, taken = Random(1), 0
    for text in texts(500):
        rows = text.replace("\r", "").split("\n")
        lines = StyledLines("\n".join(rows))
        for _ in range(12):
            number = random.randrange(len(rows))
            at = random.randint(0, len(rows[number]))
            typed = random.choice(["", "a", " ", "1", ".", "secr", "%", "["])
            rows[number] = rows[number][:at] + typed + rows[number][at + random.randint(0, 2) :]
            quick, lines = lines.with_line(number, rows[number]), StyledLines("\n".join(rows))
            if quick:
                taken += 1
                assert [quick[n] for n in range(len(rows))] == [lines[n] for n in range(len(rows))], rows
    assert taken > 500


def test_a_box_reveals_only_words_that_it_shows():
    for text in texts():
        for box in by_box(parse_blocks(text)):
            if box[0].secret_at is not None:
                start, end = next(span for span in secret_spans(text) if span[0] == box[0].secret_at)
                assert words_in(" ".join(span.text for _, span in written(box))) <= words_in(text[start:end])


@pytest.mark.parametrize(
    ("text", "public"),
    [
        (
            "> [!note]\n> Plain.\n> [!secret] A\n\n> [!secret]\n> THIS\n## Next\n> [!secret]\n> B",
            "> [!note]\n> Plain.\n\nTHIS",
        ),
        ("> [!secret] A\n> [!secret] THIS\n> [!secret] B", "THIS"),
        ("- a\n- [!secret] THIS\n- B\n\nc", "- a\n- THIS\n\nc"),
        ("> [!secret]\n> THIS\n> > [!secret]\n> > A\n> B", "THIS"),
        ("> [!secret]\n> A\n> > [!secret]\n> > THIS\n> B", "THIS"),
        ("> [!secret]\n> A\n\n> [!secret]\n> > THIS", "THIS"),
        ("> [!read-aloud]\n> a\n> > [!secret]\n> > THIS", "> [!read-aloud]\n> a\n> THIS"),
        ("> [!secret]\n> THIS[^1]\n\n[^1]: a\n[^2]: B", "THIS[^1]\n\n[^1]: a"),
    ],
)
def test_what_players_read_after_a_reveal(text, public):
    assert public_text(with_revealed(text, text.index("THIS"))[0]) == public


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("a\n\n> [!secret]\n> B[^1]\n\n[^1]: C\nD\n\n    E\n\nf", "a\n\nf"),
        ("a %%B[^x]%%\n\n[^X]: C[^y]\n[^y]: D", "a"),
        ("a[^1] %%B[^1]%%\n\n[^1]: c[^2]\n[^2]: d", "a[^1]\n\n[^1]: c[^2]\n[^2]: d"),
        ("a `[^1]` %%B[^1]%%\n\n[^1]: C", "a `[^1]`"),
        ("a[^TRAITOR] b\n\n> [!secret]\n> [^TRAITOR]: C\n\n    D", "a b"),
        ("a\n\n[^1]: NOTHING REFERS TO IT\n## b", "a\n\n## b"),
        ("a\n\n> [!secret]\n> B\n\n^THE-TRAITOR\n\nc", "a\n\nc"),
    ],
)
def test_a_footnote_is_public_only_if_public_words_refer_to_it(text, public):
    assert public_text(text) == public
