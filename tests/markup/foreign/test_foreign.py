import random

import pytest

from pantheon_desktop.exchange.pipeline.texts.tidying import hide_and_tidy
from pantheon_desktop.markup.foreign.hiding import hide_marks, hide_tags
from pantheon_desktop.markup.foreign.html import from_clipboard
from pantheon_desktop.markup.secrets import public_text

# Every MARK is secret, and every OPEN is not.
MARKED = [
    "OPEN ||MARK|| OPEN",
    "OPEN ||MARK\nMARK %%MARK%% MARK 50%|| OPEN",
    ">! MARK !<",
    "OPEN >!MARK!< OPEN",
    ">! MARK\n>! MARK",
    '<section class="secret" id="a1">\n<p>MARK</p>\n\n<section>MARK</section>MARK\n</section>\nOPEN',
    "<details><summary>GM only</summary>\n\nMARK\n</details>\n\nOPEN",
    "<details>\n<summary><b>Spoiler</b></summary>MARK</details>",
    "OPEN <span class='big gmOnly'>MARK <span>MARK</span> MARK</span> OPEN",
    'OPEN <span style="color: red; DISPLAY : none">MARK</span> OPEN',
    '<p style="visibility:hidden">MARK</p>',
    '<span style="font-size:0px">MARK</span> <span style="color:#000; background-color:#000">MARK</span>',
    "<div hidden>MARK</div>OPEN",
    '<div\n  data-visibility="gm">MARK</div>',
    "<spoiler>MARK</spoiler> OPEN",
    '<style>.x1 { display: none }</style><i class="x1">MARK</i>',
    "[secret]MARK\n\nMARK[/secret] OPEN",
    "[SPOILER=MARK]MARK[/SPOILER]",
    "::: spoiler MARK\nMARK\n\nMARK\n:::\nOPEN",
    '!!! secret "MARK"\n    MARK\n\n    MARK\n\nOPEN',
    "{{secret\nMARK\n}}\nOPEN",
    "```spoiler\nMARK\n```\nOPEN",
    "```ad-note\ntitle: GM only\nMARK\n```",
    "```ad-warning\ntitle: GM only\nMARK\n```",
    "[//]: # (MARK)",
    "OPEN\n\n[comment]: <> (MARK\nMARK)\n\n[MARK]: #\n\nOPEN",
    "## Hidden Knowledge\nMARK\n### Deeper\nMARK",
    "## GM Notes\nMARK\n---\nMARK\n\nMARK\n---\nMARK\n\nMARK\n===\nMARK",
    "## GM Notes\nMARK\n%%\n## Not a heading\n%%\nMARK",
    "## 3. Notes for the DM\nMARK",
    "## Secret: MARK",
    "## Mara's secrets\nMARK",
    "## Secrets of the mill\nMARK",
    "## The plot (GM only)\nMARK",
    "## The plot #secret\nMARK",
    "##GM Notes\nMARK",
    "<h3>GM Notes</h3>\nMARK",
    *(
        f"## {words}\nMARK"
        for words in ("Geheimnisse", "Notes du MJ", "Notas del máster", "Segreti", "Segredos")
    ),
    *(f"{words}: MARK" for words in ("Nur für den SL", "Tylko dla MG", "Заметки мастера", "Hemligheter")),
    "GM Notes\nMARK\n\nMARK",
    "GM NOTES\n\nMARK",
    "## GM Notes\n```\nMARK\n```",
    "| A | GM |\n|---|---|\n| OPEN | `MARK` |",
    "<b>GM Notes</b>\nMARK",
    "**GM note:** MARK\n\n- MARK\n- MARK\n\nOPEN",
    "**GM note**: MARK:\n\nMARK\n\nOPEN",
    "**GM note** MARK\n\nOPEN",
    "***Secret.*** MARK\n\nOPEN",
    "🔒 __Secret__ – MARK\n\nOPEN",
    "GM only - MARK\n\nOPEN",
    "1. OPEN\n2. GM note: MARK\n   - MARK\n3. OPEN",
    "1. **Secrets**\n- MARK\n- MARK\n2. OPEN",
    "- OPEN\n- **Secret weakness:** MARK\n- OPEN",
    "OPEN. Note to GM: MARK.\n1. MARK\n2. MARK\n\nOPEN",
    "OPEN and tall **GM note:** MARK",
    "OPEN and tall GM note: MARK",
    "OPEN (GM: MARK (MARK) MARK) OPEN",
    "OPEN [DM only: MARK] OPEN",
    "OPEN (GM: MARK\nMARK)",
    "OPEN. [GM] MARK too",
    "- OPEN\n- MARK (secret)\n- OPEN",
    "secret:: MARK",
    "> **GM Tip:** MARK\n>\n> MARK\n\nOPEN",
    "G.M. Notes: MARK",
    "For the GM only. MARK",
    "Don't tell the players: MARK",
    "**GM Note (read first):** MARK",
    "[[Mara]]'s secret: MARK",
    "**GM note:** MARK\n\n| a | b |\n|-|-|\n| MARK | x |\n\nOPEN",
    "**GM Notes**\n### Plan\nMARK\n### Foes\nMARK",
    '<font color="white">MARK</font> OPEN <span style="color: #FFF">MARK</span> [hide]MARK[/hide]',
    "<table><tr><th>A</th><th>GM notes</th></tr><tr><td>OPEN</td><td><b>MARK</b></td></tr></table>",
    "> OPEN\n> GM note: MARK\n\nOPEN",
    "- OPEN\n  > [!note] GM only\n  > MARK",
    "- > [!warning]- Secret\n  > MARK",
    "> [!geheim]\n> MARK",
    "> [!info|gm]\n> MARK",
    "| Name | GM notes |\n|---|---|\n| OPEN | MARK [[A\\|MARK]] |\n| OPEN | |",
    "Name | Secret | Age\n--|--|--\nOPEN | MARK | OPEN",
    "| A | B |\n|---|---|\n| OPEN | OPEN |\n| **Secret** | MARK |\n| MARK | GM only |\n| OPEN | GM: MARK |",
    "| Name | Secret? |\n|---|---|\n| MARK | yes |\n| OPEN | no |",
    "| Secret | Who knows |\n|---|---|\n| MARK | MARK |",
    "| A | B |\n|---|---|\n| OPEN | OPEN ||MARK|| |",
    "OPEN\n\nMARK\nMARK #secret\n\nOPEN",
    "- OPEN\n- #gm MARK\n- OPEN",
    "#gm-only\n\nMARK",
    "<!-- GM START -->\nMARK\n\n## MARK\nMARK\n<!-- GM END -->\nOPEN",
    "%% begin secret %%\nMARK\n%% end secret %%\n\nOPEN",
    "OPEN <!-- secret -->MARK<!-- /secret --> OPEN",
    "=== BEGIN GM ONLY ===\nMARK\n## MARK\n=== END GM ONLY ===\n\nOPEN",
    "> [!danger] Do not read to players\n> MARK",
    "🔒 MARK here\n\nOPEN",
    "- OPEN\n- 🔒 MARK here\n- OPEN. 🤫 MARK",
    "## 🔒 The cellar\nMARK",
    *(
        f"## {words}\nMARK"
        for words in (
            "Lo que los jugadores no saben",
            "Was die Spieler nicht wissen",
            "Ce que les joueurs ignorent",
            "Cosa non sanno i giocatori",
            "O que os jogadores não sabem",
            "Czego gracze nie wiedzą",
            "What the party doesn't know yet",
        )
    ),
    *(f"{words} MARK\n\nOPEN" for words in ("¡SECRETO!", "OPEN. Geheim!", "Achtung Spoiler:", "Real goal:")),
    "| Room | Truth |\n|---|---|\n| OPEN | MARK |",
    'Name\tGM notes\tAge\nOPEN\tMARK\tOPEN\nOPEN\t"MARK\nMARK"\tOPEN\n\tMARK\t\n\nOPEN',
    "GM: MARK\nPlayers: OPEN\nDate: OPEN",
    "GM: MARK\nWeakness: MARK",
    "OPEN || MARK 12 || OPEN",
    "## Orla\nOPEN\n\n**GM Notes**\n\nMARK\n\n### Her plan\nMARK\n\n#### Tools\nMARK\n\n## Vesh\nOPEN",
    "### Orla\nOPEN\n\n**GM Notes**\n\nMARK\n\n#### Her plan\nMARK\n\n### Vesh\nOPEN",
    "**GM note:**\n\nMARK\n\n### Room 1\nOPEN",
    "OPEN. Notes for you as the GM: MARK",
    "OPEN. Advice for the GM: MARK",
    "As the GM: MARK",
    "- **Voice:** OPEN\n- **Secrets / Things to bring up later on:** MARK\n- **Gait:** OPEN",
    "*Old debts to be paid & secrets :* MARK",
    "**What she's hiding:** MARK\n\nOPEN",
    "## IV. Secrets and old quarrels\nMARK",
    "## B2) The truth\nMARK",
    "OPEN\n\n```statblock\nmonster: MARK\n```\n\nOPEN",
    "> [!note] OPEN\n> ```statblock\n> name: [MARK\n> ```\n\nOPEN",
    "## G. M. notes\nMARK",
    "## The salt road: GM secrets\nMARK",
    "## The ferrymen: hidden agendas\nMARK",
    "## Harbour secrets\nMARK",
    "## The truth about the abbot\nMARK",
    "## What really happened\nMARK",
    "**A scene for the GM — how it began.** MARK\n\nOPEN",
    "**GM tip.** MARK\n\nOPEN",
    "Poznámka pro PJ: MARK",
]
PLAIN = [
    "## The Secret Garden\nRoses.",
    "## Wand of Secrets\nIt hums.",
    "## Session 08 - Secrets Buried in Ash\nWe met.",
    "## The Hidden City\nFar.\n## The Keeper\nOld.\n## Private Rooms\nTwo.",
    "She keeps secrets: all of them do. It is no secret: he left.",
    "A script for the GM to read when the party arrive at this place.",
    "- Public\n- Secret\n- Private",
    "Secret",
    "We met at six. Sam took over as the GM: it went well.",
    "Then we asked our DM: may we rest?",
    "I am the GM: I bring the dice.",
    "**Hidden** among reeds, it waits.\n\nHide: thick leather.\n\nA secret. That is all it was.",
    "It is a **secret** society, *hidden* from the law.",
    "See [[GM Notes]], [[Secrets|these]] and [secret](https://example.org).",
    "| a | b | c | d |\n|---|---|---|---|\n| 1 || 3 || \n|1||3||",
    "`a || b || c`\n```\n## GM Notes\nx || y || z\n```",
    '<span class="overflow-hidden" aria-hidden="true" style="opacity:0.5;font-size:0.8em">Seen</span>',
    "<details><summary>Prices</summary>Ale</details>",
    "[map]: https://example.org/#top",
    "> [!note] The Secret Garden\n> Roses.",
    "## GM Notes",
    "Secret Police: feared.\n## Secret Santa\nA feast.\n## Secret Service\nAn office.",
    "The walls are 3 dm: thick.",
    "Attack 1d6 || Defence 1d4 || Move 30",
    "A %%secret%% and more.\n\nThe party doesn't know the way.\n\n## The Secret End\nA lane.",
    "## IV. The Secret Garden\nRoses.",
    "## The Hall of Secrets\nDust.",
    "## Talking it over with your GM\nAsk.",
    "**El barquero saluda a los PJ:** Buenas.",
    "## Informations pour les PJ\nBonjour.",
    "Name\tAge\nOdo\t3",
    "## GM Notes\n> [!secret]\n> Hidden already.",
]


def framed(text):
    return f"OPEN\n\n## Before\nOPEN\n\n{text}\n\n## After\nOPEN"


def check(source, hidden):
    seen = public_text(hidden.text)
    assert "MARK" not in seen and seen.count("OPEN") == source.count("OPEN"), hidden.text
    assert hidden.text.count("MARK") == source.count("MARK") and hidden.labels


@pytest.mark.parametrize("text", MARKED)
def test_every_mark_becomes_a_secret_and_no_word_is_lost(text):
    for source in (text, framed(text)):
        check(source, hidden := hide_marks(source))
        check(source, hide_and_tidy(source))
        assert hide_marks(hidden.text).text == hidden.text


def test_marks_in_any_order_hide_all_that_they_hide_alone():
    dice = random.Random(1)
    for _ in range(200):
        source = "\n\n".join(map(framed, dice.choices(MARKED, k=4)))
        check(source, hide_marks(source))
        run_together = hide_marks("\n\n".join(dice.choices(MARKED, k=4)))
        assert "MARK" not in public_text(run_together.text), run_together.text


@pytest.mark.parametrize("text", PLAIN)
def test_merely_holding_the_word_is_no_mark(text):
    assert hide_marks(text).text == text


@pytest.mark.parametrize(
    "title", ["Wand of Secrets", "Secrets of the Deep", "Secret Door", "Secrets and Lies"]
)
def test_a_notes_own_title_is_no_mark(title):
    assert not hide_marks(f"# {title}\nOpen.").labels
    assert not hide_marks(f"Open.\n## {title}\nOpen.", title).labels


def test_a_secret_element_that_is_never_closed_runs_to_the_end():
    assert public_text(hide_marks('Open.\n\n<div class="secret">MARK\n\n## Next\nMARK').text) == "Open."


@pytest.mark.parametrize(
    "divider",
    ["--- GM ONLY BELOW THIS LINE ---", "<!-- GM START -->", "Ab hier nur für Spielleiter", "=== GM ==="],
)
def test_a_divider_hides_all_that_follows(divider):
    hidden = hide_marks(f"Open.\n\n{divider}\n\nMARK\n\n# Next\nMARK").text
    assert public_text(hidden) == "Open." and hide_marks(hidden).text == hidden


@pytest.mark.parametrize(
    "label",
    ["\n\nRandbemerkung für die Spielleitung: MARK", " (Ojo, secreto: MARK)", " (Mind you, GM: MARK)"],
)
def test_no_stub_of_a_label_is_left(label):
    assert public_text(hide_marks(f"Open.{label}").text) == "Open."


def test_marks_that_were_open_before_stay_and_new_ones_do_not():
    known = "## Secrets\nThey learnt tihs. <b>Own</b> tags.\n"
    mended = known.replace("tihs", "this")
    assert hide_and_tidy(mended, known=known).text == mended
    assert "MARK" not in public_text(hide_and_tidy(f"{mended}## Secrets\nMARK", known=known).text)


def test_the_cursor_stays_in_the_secret_and_a_heading_being_typed_waits():
    hidden = hide_marks("Tall. GM note: sh", cursor=17)
    assert (hidden.text[: hidden.cursor], hidden.text[hidden.cursor :]) == ("Tall. %%GM note: sh", "%%")
    assert not hide_marks("## The Secret\nRoses.", cursor=13).labels


def test_a_picture_under_a_mark_is_inside_the_secret():
    assert hide_marks("## GM Notes\n![[lair.png]]").text == "> [!secret]\n> ## GM Notes\n> ![[lair.png]]"
    assert hide_marks("A ||door ![[lair.png]]||").text == "A %%door ![[lair.png]]%%"


def test_tags_are_found_and_hidden():
    hidden, tags = hide_tags("A cook. #traitor #npc/spy\n## Head\n`#code` [[A#b]] #1")
    assert tags == ["traitor", "npc/spy"] and public_text(hidden.text).startswith("A cook.\n## Head\n`#code`")


@pytest.mark.parametrize(
    "html",
    [
        '<p>OPEN</p><section class="secret"><p>MARK</p><p>MARK</p></section><p>OPEN',
        "<p>OPEN <span style='mso-hide:all'>MARK 5%</span> OPEN<!--EndFragment--><!-- MARK -->",
        "<h2>GM Notes</h2><p>MARK<h3>More</h3><ul><li>MARK</ul><h2>Looks</h2>OPEN",
        '<ul><li>OPEN<li class="gm-only">MARK<ul><li>MARK</ul><li>OPEN</ul>',
        '<table><tr><th>OPEN<th>B<tr class="secret"><td>MARK<td>MARK<tr><td>OPEN<td hidden>MARK</table>',
        "<table><tr><th>OPEN<th>GM notes<tr><td>OPEN<td><p>MARK</p><p>MARK</p></table>",
        "<details><summary>Spoilers</summary><p>MARK</p></details>OPEN",
        '<b style="font-weight:normal"><p>OPEN</p><p><span style="font-weight:700">Secret</span> MARK</p></b>',
        "<html><head><style>.c{display:none}</style></head><body>OPEN <a class=c>MARK</a>",
        "OPEN" + "<div>" * 300 + "<p hidden>MARK",
    ],
)
def test_a_mark_in_the_clipboards_html_survives(html):
    check(html, from_clipboard("plain", html))


def test_html_without_a_mark_is_pasted_as_its_plain_text():
    assert from_clipboard("A title", "<h1>A <b>title</b></h1>", plain=True).text == "A title"


def test_homebrewerys_layout_is_dropped_and_its_words_are_kept():
    text = "{{monster,frame\n## Bog Hound\n**Armor Class** :: 13\n:\n}}\n\n\\page\n{{note\n{{pen Wet.}}\n}}\n\\column\n"
    assert hide_and_tidy(text).text == "## Bog Hound\n**Armor Class** 13\n\nWet."
    assert hide_and_tidy("{{title}}\nkey :: value").text == "{{title}}\nkey :: value"


def test_homebrewerys_running_foot_and_bare_definitions_are_dropped():
    text = "One.\n{{footnote PART 1 | THE FEN}}\n\\page\n::**Known for:** eels{{}}"
    assert hide_and_tidy(text).text == "One.\n**Known for:** eels"


def test_a_numbered_page_break_is_dropped():
    assert hide_and_tidy("One.\n\\pagebreakNum\nTwo.").text == "One.\nTwo."
