"""Random texts full of secrets, in which every word is different: W1, W2, W3…"""

import re
from itertools import count

WORD = re.compile(r"W[0-9]+\b")
_MARGINS = ["", "", "", "> ", "> ", "> ", "> > ", "- ", "  - ", "1. ", "  > ", "> - ", "    ", "## ", "\t> "]
_PIECES = [
    *["@", "@ @", "@ 😀 @", "é @", "**@**", "`@`", "[[@]]", "==@==", "@ 2d6 + 1", "| @ | @ |"] * 3,
    *["[!secret]", "[!secret] @", "[!GM]- @", "[!spoiler] @"] * 2,
    *["[!note]", "[!note] @", "[!read-aloud]", "@ [!secret] @", "`[!secret]` @"],
    *[
        "%%@%%",
        "@ %%😀 @%% @",
        "%%",
        "<!-- @ -->",
        "<!--",
        "-->",
        "![[@.png]]",
        "```",
        "~~~",
        "---",
        "|---|---|",
    ],
    *["**@: **@", "** @**", "**@", "[@]]", "[[]]"],
    *["@[^a]", "@[^b]", "[^a]: @", "[^b]: @[^a]", "@^[@]", "@ ^id", "^id"],
]


def random_text(random, most_lines=14):
    lines = [
        "" if random.random() < 0.25 else random.choice(_MARGINS) + random.choice(_PIECES)
        for _ in range(random.randint(1, most_lines))
    ]
    numbers = count(1)
    return re.sub("@", lambda _: f"W{next(numbers)}", random.choice(["\n", "\n", "\r\n"]).join(lines))


def words_in(text):
    return set(WORD.findall(text))
