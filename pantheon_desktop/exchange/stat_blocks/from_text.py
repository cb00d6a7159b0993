"""Stat blocks as books print them: in Markdown, Homebrewery's included, or copied from a PDF or a web page."""

import re
from collections.abc import Iterator

from msgspec import Struct

from pantheon_desktop.exchange.stat_blocks.creature import BY_INITIALS, KIND_LINE, Creature
from pantheon_desktop.exchange.stat_blocks.wording import plain_text, signed_number
from pantheon_desktop.markup.foreign.words import is_mark

# `re` skips straight to a pattern's first character, but would try `^` at every one.
_SIGN_OF_ONE = re.compile(r"\n[^\w\n]{0,12}+_{0,2}+(?i:Armou?r Class|AC)[\W_]{1,8}[0-9]")
_FRAME = re.compile(r"(?:\{\{[^\s{}]*|\}\}|\\(?:page|column)\w*|\{[\w-]+:[^{}]*\}|[-_*=:| ]*|</?div[^<>]*>)")
_QUOTE = re.compile(r"[ \t]*(?:>[ \t]?)*")
_HEADING = re.compile(r"(#{1,6}) +")
_LABEL = re.compile(
    r"(Armou?r Class|AC|Hit Points|HP|Speed|Initiative|Saving Throws|Saves|Skills|Senses|Languages|CR"
    r"|Challenge(?: Rating)?|Gear|Proficiency Bonus"
    r"|(?:Damage |Condition )?(?:Resistances|Immunities|Vulnerabilities)"
    r"|Damage (?:Resistance|Immunity|Vulnerability))\b(?!\.):? ?(.*)",
    re.IGNORECASE,
)
_SECOND_LABEL = re.compile(r"[,;|]? (?=(?:Initiative|Hit Points|HP|Speed):? [-+−–]?[0-9])")
_SECTION = re.compile(
    r"(?:(?:Special )?Traits|(?:Bonus |Legendary |Lair |Mythic |Villain )?Actions|Reactions|Regional Effects):?",
    re.IGNORECASE,
)
_SCORE_WORD = re.compile(
    r"(?i)\b(s ?tr|d ?ex|c ?on|i ?nt|w ?is|c ?ha)(?:ength|terity|stitution|elligence|dom|risma)?\b"
)
_SCORE_FILLER = re.compile(r"(?i)\b(?:mod|modifier|save|score|ability|stat|value)s?\b|[-+−–0-9|():,;/ ]")
_BOLD_NAME = re.compile(r"(?:[-*+] )?([*_]{2,3})(?=\S)(.{1,120}?)[*_]{2,3}[.:]?(.*)")
_SMALL_WORDS = "of|the|and|or|a|an|in|on|to|from|with|for|by|at|into"
_PLAIN_NAME = re.compile(
    rf"(?!(?:The|It|If|A|An|On) [a-z]|DC )([A-Z][\w'’/-]*,?(?: (?:[A-Z][\w'’/-]*,?|{_SMALL_WORDS})){{0,5}}!?"
    r"(?: \([^()]{1,90}\))?)\.(?: (.*)|$)"
)
_OWN_LINE = re.compile(r"[•|]|At will|Cantrips|[0-9](?:st|nd|rd|th)[ -]level|[0-9]/day", re.IGNORECASE)
_LORE = re.compile(
    r"(?:(?:An?|The) )?\*\*[^*.:0-9]{1,40}\*\* [a-z]+ [a-z]"
)  # as in "**Newts** live in kilns"
_RULES_WORDS = re.compile(
    r"(?i)[0-9]|\b(?:targets?|attacks?|damage|saving throws?|saves?|hit points|actions?|turns?|spells?|advantage"
    r"|disadvantage|effects?|conditions?|checks?|speed|rest|statistics|creatures?)\b"
)
_OTHER_MATTER = ("```", "[!", "%%", "![", "{{", "<div", "</div", "<!--", "-->", "<details", "</details")
FENCES = ("```ad-statblock", "```homebrewery")  # of plugins that show a block which is written out
MOST_LINES = 500  # of one block; what follows stays in the note
NEAR = 6  # lines that are not empty, from the armour class to the hit points


class FoundBlock(Struct, frozen=True):
    """A stat block, and the lines of the text that it takes up."""

    creature: Creature
    start: int
    end: int


class _Line(Struct, frozen=True):
    source: str  # without its quote marks
    words: str  # empty for a rule or a mark of layout
    depth: int  # of quotes
    level: int  # of a heading


def _line(text: str) -> _Line:
    quote = _QUOTE.match(text)
    marks = quote[0] if quote else ""
    source = text[len(marks) :].strip()
    heading = _HEADING.match(source)
    bare = source[heading.end() :] if heading else source
    if not _FRAME.fullmatch(bare):  # Homebrewery marks words with braces, and makes a minus of two hyphens.
        bare = re.sub(r"\{\{[^\s{}]{1,80} |\}\}|(?<![-0-9])-(?=-[0-9])", "", bare)
    words = "" if _FRAME.fullmatch(bare) else " ".join(plain_text(bare.replace("::", " ")).split())
    return _Line(source, words, marks.count(">"), len(heading[1]) if heading else 0)


def _labelled(line: _Line) -> re.Match[str] | None:
    return _LABEL.fullmatch(line.words.removeprefix("• ").strip("| ").replace(" | ", " "))


def _is_scores(line: _Line) -> bool:
    return not _SCORE_FILLER.sub("", _SCORE_WORD.sub("", line.words.removeprefix("• ")))


def _add_scores(creature: Creature, text: str) -> None:
    """Read six scores in the order of their names, and the saves that the newer layout puts beside them."""
    names = [BY_INITIALS[name.replace(" ", "").lower()] for name in _SCORE_WORD.findall(text)]
    numbers = re.findall(r"(?:[-+−–] ?)?[0-9]{1,3}", re.sub(r"\( ?0 ?\)", "(+0)", text))
    scores = [int(number) for number in numbers if number.isdigit()]
    signed = [signed_number(number) for number in numbers if not number.isdigit()]
    if not len(set(names)) == len(names) == len(scores) == len(BY_INITIALS) or len(signed) not in (0, 6, 12):
        creature.add_stat("Ability scores", text)
        return
    creature.fields |= dict(zip(names, scores, strict=True))
    if len(signed) == 12:
        modifiers, saves = (signed[:6], signed[6:]) if numbers[1].isdigit() else (signed[::2], signed[1::2])
        creature.fields |= {f"{n}_save": s for n, m, s in zip(names, modifiers, saves, strict=True) if s != m}


def _run_on(text: str, more: str, is_new_paragraph: bool) -> str:
    """Join a line to the one before, mending a word that the end of the line broke."""
    if not text:
        return more
    if is_new_paragraph or _OWN_LINE.match(more):
        return f"{text}\n{more}"
    if text[-1] == "-" and text[-2:-1].isalnum():
        return text[:-1] + more if text[-2].isalpha() and more[0].islower() else text + more
    return f"{text} {more}"


def _named(line: _Line, is_marked: bool, may_begin: bool) -> tuple[str, str] | None:
    """Return the name and the text of the ability that begins on this line, if one does."""
    if line.level:
        return line.words, ""
    if is_marked:
        bold = _BOLD_NAME.fullmatch(line.source)
        if not bold or _OWN_LINE.match(name := plain_text(bold[2])):
            return None
        return name, line.words.removeprefix("• ").removeprefix(name).lstrip(".: ")
    plain = _PLAIN_NAME.fullmatch(line.words) if may_begin else None
    return (plain[1], plain[2] or "") if plain else None


def _other_label(line: _Line) -> list[str] | None:
    """Return the label and text of a line such as "**Morale** 7". An ability's name ends in a full stop."""
    bold = _BOLD_NAME.fullmatch(line.source)
    if not bold or len(bold[1]) != 2 or "." in bold[0][: bold.start(3)] or not bold[3].strip():
        return None
    return [plain_text(bold[2]).rstrip(":"), plain_text(bold[3].replace("::", " "))]


def _begins_abilities(line: _Line) -> bool:
    return bool(
        _BOLD_NAME.fullmatch(line.source) or _SECTION.fullmatch(line.words) or _named(line, False, True)
    )


def _read_stats(creature: Creature, lines: list[_Line]) -> int:
    """Read the labelled lines and the scores, and return where the abilities begin."""
    stats: list[list[str]] = []
    scores: list[str] = []
    end, follows_on = len(lines), False  # from a labelled line, which a PDF may have wrapped
    for at, line in enumerate(lines):
        names_scores = bool(_SCORE_WORD.search(line.words)) or "mod" in line.words.lower()
        if not line.words:
            follows_on = False
        elif labelled := _labelled(line):
            first, *others = _SECOND_LABEL.split(labelled[2])
            stats += [[labelled[1], first], *([*o.groups()] for o in map(_LABEL.fullmatch, others) if o)]
            follows_on = True
        elif _is_scores(line) and (not follows_on if scores else names_scores):
            scores.append(line.words)
            follows_on = False
        elif other := _other_label(line):
            stats.append(other)
        elif stats and (follows_on or not stats[-1][1]) and not _begins_abilities(line):
            stats[-1][1] = _run_on(stats[-1][1], line.words, False)
        else:
            end = at
            break
    for label, text in stats:
        creature.add_stat(label, text)
    if scores:
        _add_scores(creature, " ".join(scores))
    return end


def _read_abilities(creature: Creature, lines: list[_Line]) -> None:
    is_marked = any(
        _BOLD_NAME.fullmatch(line.source) and not _SECTION.fullmatch(line.words) for line in lines
    )
    abilities, after_gap = [["Traits", "", ""]], True
    for line in lines:
        heading, _, text = abilities[-1]
        may_begin = (
            after_gap or not text or text[-1] in ".!?)”" or bool(_OWN_LINE.match(text.rpartition("\n")[2]))
        )
        if _SECTION.fullmatch(line.words):
            abilities.append([line.words.rstrip(":").capitalize(), "", ""])
        elif line.words and (named := _named(line, is_marked, may_begin)):
            abilities.append([heading, *named])
        elif line.words:
            abilities[-1][2] = _run_on(text, line.words, after_gap)
        after_gap = not line.words
    for heading, name, text in abilities:
        creature.add_ability(heading, name, text)


def _head(lines: list[_Line], armour: int, floor: int) -> tuple[int, Creature]:
    """Read upwards from the armour class to the name, and return the line on which the block starts."""
    creature, start = Creature(), armour
    above = [at for at in range(armour - 1, max(floor, armour - 12) - 1, -1) if lines[at].words]
    above = [at for at in above if lines[at].depth == lines[armour].depth and "![" not in lines[at].source]
    for at, higher in zip(above[:2], [*above[1:], None], strict=False):
        line = lines[at]
        if line.source.startswith(_OTHER_MATTER) or is_mark(line.words) or len(line.words) > 120:
            break
        is_sized = KIND_LINE.fullmatch(line.words) and (higher is not None or "," in line.words)
        is_italic = line.source[0] in "*_" and line.source[1:2] not in "*_"
        start = at
        if at == above[0] and not line.level and (is_sized or is_italic):
            creature.read_kind(line.words)
        elif line.words.endswith((".", ":")) or _SECTION.fullmatch(line.words):
            start = armour if at == above[0] else above[0]
            break
        else:
            name = line.words.removeprefix("title: ")
            creature.name = name.title() if name.isupper() else name
            break
    return start, creature


def _is_other_matter(line: _Line, name_level: int, after_sections: bool) -> bool:
    """Tell whether a line ends a block that has no frame. A mark of secrecy must stay with what follows it."""
    if line.level:
        return is_mark(line.words) or (
            line.level <= max(name_level, 3) and not _SECTION.fullmatch(line.words)
        )
    return line.source.startswith(_OTHER_MATTER) or (after_sections and bool(_LORE.match(line.source)))


def _last_section(lines: list[_Line], start: int, ceiling: int) -> int:
    """Find the last heading such as "Actions" under the name's own. Lesser headings before it name abilities."""
    last = start
    for at in range(start + 1, ceiling):
        line = lines[at]
        if line.level and _SECTION.fullmatch(line.words):
            last = at
        elif line.level and (line.level <= (lines[start].level or 6) or is_mark(line.words)):
            break
    return last


def _bounds(lines: list[_Line], start: int, floor: int, ceiling: int) -> tuple[int, int]:
    """Return the lines that the block takes up, with its frame: a quote, Homebrewery's braces, or a fence."""
    first, name_level, depth = start, lines[start].level or 6, lines[start].depth
    while first > floor and not lines[first - 1].words and lines[first - 1].source[:2] in ("", "__", "{{"):
        if lines[first - 1].depth and lines[first - 1].depth != depth:
            break
        first -= 1
    is_fenced = first > floor and lines[first - 1].source.startswith(FENCES)
    braces = sum(line.source.startswith("{{") for line in lines[first:start])
    is_braced, has_sections, end = braces > 0, False, start + 1
    ceiling = min(ceiling, start + MOST_LINES)
    last_section = _last_section(lines, start, ceiling)
    while end < ceiling and lines[end].depth >= depth:
        line = lines[end]
        braces += line.source.count("{{") - line.source.count("}}")
        if (is_braced and braces <= 0) or (is_fenced and line.source.startswith("```")):
            return first - is_fenced, end + 1
        has_sections = has_sections or bool(_SECTION.fullmatch(line.words))
        names_ability = line.level and end < last_section
        is_beyond = line.depth > depth or (
            not names_ability and _is_other_matter(line, name_level, has_sections)
        )
        if is_beyond and not (is_braced or is_fenced):
            break
        end += 1
    while not lines[end - 1].words:
        end -= 1
    return first, end


def _prose_start(lines: list[_Line], start: int, end: int) -> int:
    """Find where closing paragraphs begin that name no ability and use no word of the rules, or return `end`."""
    found = end
    for at in range(end - 1, start, -1):
        line, above = lines[at], lines[at - 1]
        if line.depth or line.source.startswith(("}}", "```")) or _RULES_WORDS.search(line.words):
            break
        if line.words and not above.words:
            before = next(earlier for earlier in reversed(lines[start:at]) if earlier.words)
            is_own_text = before.level or not before.words.endswith((".", "!", "?", ")", "”"))
            if is_own_text or line.level or _begins_abilities(line) or _labelled(line):
                break
            found = at
    return found


def _armour_lines(lines: list[_Line]) -> Iterator[int]:
    filled = [at for at, line in enumerate(lines) if line.words]
    for place, at in enumerate(filled):
        if (found := _labelled(lines[at])) and found[1][0] in "Aa":
            near = " ".join(lines[later].words[:200] for later in filled[place : place + NEAR])
            if re.search(r"(?i)\b(?:Hit Points|HP)\W{1,4}[0-9]", near):
                yield at


def may_hold_a_block(text: str) -> bool:
    return bool(_SIGN_OF_ONE.search(f"\n{text}"))


def blocks_in(text: str, needs_scores: bool = True) -> list[FoundBlock]:
    """Find the stat blocks in a text. With `needs_scores`, a few lines of figures in a note are not taken for one."""
    if not may_hold_a_block(text):
        return []
    lines = [*map(_line, text.split("\n"))]
    armours = [*_armour_lines(lines)]
    heads = [_head(lines, at, before + 1) for before, at in zip([-1, *armours], armours, strict=False)]
    found, floor = [], 0
    ceilings = [*(start for start, _ in heads[1:]), len(lines)]
    for armour, (start, creature), ceiling in zip(armours, heads, ceilings, strict=False):
        first, end = _bounds(lines, start, floor, ceiling)
        prose = _prose_start(lines, armour, end)
        own = [line for line in lines[armour:prose] if not line.source.startswith("```")]
        _read_abilities(creature, own[_read_stats(creature, own) :])
        creature.about += [line.source for line in lines[start:armour] if "![" in line.source]
        if needs_scores:  # It stays in its note. What is pasted has no other place than the creature.
            end = prose
        elif prose < end:
            creature.about.append("\n".join(line.source for line in lines[prose:end]))
        if end > armour and (
            "strength" in creature.fields or "Ability scores" in creature.unread or not needs_scores
        ):
            found.append(FoundBlock(creature, first, end))
            floor = end
    return found
