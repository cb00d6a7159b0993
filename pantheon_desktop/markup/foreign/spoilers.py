"""Secrets in the syntax of chat programs, forums and other flavours of Markdown."""

import re
from collections.abc import Iterable, Iterator

from pantheon_desktop.markup.foreign import extents
from pantheon_desktop.markup.foreign.marks import Range, SecrecyMark, line_end, masked
from pantheon_desktop.markup.foreign.tables import table_ranges
from pantheon_desktop.markup.foreign.words import is_mark, is_marking_name, is_sure_mark

_BARS = re.compile(r"(\|\|)(?!\|)(?:[^|\n]|\|(?!\|)|\n(?![ \t]*\n))++(\|\|)")
# In a table, two bars are more often an empty cell.
_BARS_IN_A_CELL = re.compile(r"(?<=\s)(\|\|)(?![|\s])[^|\n]++(?<!\s)(\|\|)(?=[\s.,])")
_FIGURE = re.compile(r" *(?=.*[0-9])(?=.*[^\W\d])(?:\S+ +){0,3}\S+ *")
_ANGLES = re.compile(r">!(?![\[=])")
_BB_CODE = re.compile(r"(?<!\[)\[(/?)([^\W\d][\w -]{0,30})(?:[=:|][^\[\]\n]{0,80})?\](?!\()")
_LINK_COMMENT = re.compile(
    r"""(?m)^[> \t]*+(\[[^\[\]\n^]*\]:[ \t]*+(?:#|<>|//)(?=[\s("']|$)[ \t]*+"""
    r"""(?:\((?:[^()\n]|\n(?!\n))*+\).*+|.*+))"""
)
_CONTAINER = re.compile(r"(?m)^[ \t]*+(?:(:{3,}+)[ \t]*+(.*+)|(?:!!!|\?\?\?\+?) (.*+))")
_ANY_SIGN = re.compile(r"\|\||>!|\[/|\]:|(?:```|~~~) ?(?:ad-|statblock)|:::|!!! |\?\?\?|\{\{(?!\w*\}\})")
_BRACES = re.compile(r"\{\{([\w,:#-]*+)|\}\}")


def _rows_of_figures(text: str) -> Iterator[Range]:
    """Yield the lines in which bars only part figures: "Attack 1d6 || Defence 1d4 || Move 30"."""
    for line in re.finditer(r"(?m)^.{1,60} \|\| .{1,300}$", text):
        parts = line[0].split(" || ")
        if len(parts) > 2 and all("|" not in part and _FIGURE.fullmatch(part) for part in parts):
            yield line.span()


def _bars(text: str) -> Iterator[SecrecyMark]:
    if "||" not in text:
        return
    tables = table_ranges(text)
    found = [*_BARS.finditer(masked(text, [*tables, *_rows_of_figures(text)]))]
    found += [match for table in tables for match in _BARS_IN_A_CELL.finditer(text, *table)]
    for match in found:
        yield SecrecyMark("||spoiler||", *match.span(), (match.span(1), match.span(2)), inline=True)


def _angles(text: str) -> Iterator[SecrecyMark]:
    done = 0
    for opening in _ANGLES.finditer(text):
        start = opening.start()
        if start < done or text[max(start - 1, 0) : start].strip(" \n\t(*_"):
            continue
        end = line_end(text, start)
        if (closing := text.find("!<", start, end)) < 0:
            closing = text.find("!<", start, end := extents.paragraph_end(text, start))
        done = end if closing < 0 else closing + 2
        delimiters = (opening.span(),) if closing < 0 else (opening.span(), (closing, done))
        yield SecrecyMark(">!spoiler!<", start, done, delimiters)


def _bb_code(text: str) -> Iterator[SecrecyMark]:
    """Yield tags such as `[spoiler]`. One that is never closed is left to be read as a label."""
    opened: dict[str, list[re.Match[str]]] = {}
    for tag in _BB_CODE.finditer(text):
        if not is_marking_name(name := tag[2].lower()):
            continue
        if not tag[1]:
            opened.setdefault(name, []).append(tag)
        elif opened.get(name):
            opening = opened[name].pop()
            # A title in the tag is the GM's words, and stays.
            delimiters = (opening.span(), tag.span()) if opening.end(2) + 1 == opening.end() else ()
            yield SecrecyMark(f"[{name}]", opening.start(), tag.end(), delimiters)


def _is_marking_head(head: str) -> bool:
    kind, _, title = head.strip("{}. ").partition(" ")
    return is_marking_name(kind) or is_mark(title)


def _containers(text: str) -> Iterator[SecrecyMark]:
    """Yield each `::: spoiler` up to its `:::`, and each `!!! secret` with the indented lines under it."""
    opened: list[re.Match[str]] = []
    done = 0
    for line in _CONTAINER.finditer(text):
        if not line[1]:
            if line.start() >= done and _is_marking_head(line[3]):
                done = extents.paragraph_end(text, line.start())
                yield SecrecyMark(line[3], line.start(), done)
        elif line[2]:
            opened.append(line)
        elif opened and _is_marking_head((opening := opened.pop())[2]):
            yield SecrecyMark(opening[2], opening.start(), line.end(), (opening.span(1), line.span(1)))
    yield from (
        SecrecyMark(line[2], line.start(), len(text.rstrip())) for line in opened if _is_marking_head(line[2])
    )


def _braces(text: str) -> Iterator[SecrecyMark]:
    """Yield Homebrewery's `{{secret … }}`. A bare `{{secret}}` is a template's placeholder."""
    opened: list[re.Match[str]] = []
    for brace in _BRACES.finditer(text):
        if brace[0] != "}}":
            opened.append(brace)
        elif opened and is_marking_name((opening := opened.pop())[1]) and opening.end() < brace.start():
            yield SecrecyMark(opening[1], opening.start(), brace.end(), (opening.span(), brace.span()))


def in_fences(fences: Iterable[re.Match[str]]) -> Iterator[SecrecyMark]:
    """Yield the fences whose language is a mark, such as `spoiler` or Obsidian's `ad-secret`."""
    for fence in fences:
        language = fence["language"]
        title = re.match(r"[> \t]*title: *(.*)", fence["inside"]) if language.startswith("ad-") else None
        if is_sure_mark(language.removeprefix("ad-")) or (title and is_mark(title[1])):
            delimiters = [(fence.start("fence"), fence.end("language"))]
            if fence["closing"].endswith(fence["mark"]):
                delimiters.append((fence.end() - len(fence["closing"].lstrip("> \t")), fence.end()))
            yield SecrecyMark(title[1] if title else language, *fence.span("fence"), tuple(delimiters))
        elif language == "statblock":
            # Players never get a creature's figures, even where we cannot read them.
            yield SecrecyMark(language, *fence.span("fence"))


def _link_comments(text: str) -> Iterator[SecrecyMark]:
    return (SecrecyMark("a comment", *match.span(1), inline=True) for match in _LINK_COMMENT.finditer(text))


def may_be_in(line: str) -> bool:
    """Tell quickly whether the line has any of this syntax."""
    return _ANY_SIGN.search(line) is not None


def find(text: str) -> Iterator[SecrecyMark]:
    """Yield the secrets in all these syntaxes but fences."""
    for finder in (_bars, _angles, _bb_code, _link_comments, _containers, _braces):
        yield from finder(text)
