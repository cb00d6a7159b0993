"""How far the secret under a heading or a label runs. When in doubt, it runs on."""

import re
from collections.abc import Iterator

from pantheon_desktop.markup.foreign.marks import line_end, line_start, prefix_at

ANY_HEADING = 6
_HEADING = re.compile(r"(#{1,6})[ \t]|<[hH]([1-6])\b")
_NEXT_HEADING = re.compile(r"[\s>]*+(?:#{3,6}[ \t]|<[hH][3-6]\b)")
_UNDERLINE = re.compile(r"\n(={3,}|-{4,})[ \t]*(?:\n|\Z)")


def _lines_after(text: str, at: int) -> Iterator[tuple[re.Match[str], int]]:
    """Yield each later line's prefix, and where the line ends."""
    end = line_end(text, at)
    while end < len(text):
        prefix = prefix_at(text, end + 1)
        end = line_end(text, end + 1)
        yield prefix, end


def _is_blank(prefix: re.Match[str], end: int) -> bool:
    return not prefix["bullet"] and not prefix.string[prefix.end() : end].strip()


def _depth(prefix: re.Match[str]) -> int:
    return prefix["quote"].count(">")


def _indent(prefix: re.Match[str]) -> int:
    return len(prefix["indent"].expandtabs(4))


def section_end(text: str, at: int, level: int, underlined: bool = False) -> int:
    """Find the next heading of this level or above, or the end of the quote that holds the section.

    A line over `---` is more often a sentence over a rule than a heading. It ends only a section that is
    `underlined` itself.
    """
    depth = _depth(prefix_at(text, line_start(text, at)))
    last, after_blank = line_end(text, at), False
    for prefix, end in _lines_after(text, at):
        if _is_blank(prefix, end):
            after_blank = True
            continue
        if after_blank and _depth(prefix) < depth:
            break
        if _depth(prefix) <= depth and not prefix["bullet"] and _indent(prefix) < 4:
            if (heading := _HEADING.match(text, prefix.end())) and int(
                heading[2] or len(heading[1])
            ) <= level:
                break
            rule = _UNDERLINE.match(text, end) if underlined and after_blank else None
            if rule and text[end - 1].isalnum() and (rule[1][0] == "=" or level > 1):
                break
        last, after_blank = end, False
    return last


def label_section_end(text: str, at: int) -> int:
    """Find the next heading that is no part of the label's section.

    A small heading is part of it if it stands straight under the label. Further down it is too, if it is smaller
    than the heading above the label, unless the label ends in a colon and so announces only what follows.
    """
    for prefix, end in _lines_after(text, at):
        heading = _HEADING.match(text, prefix.end())
        if (
            heading and (level := int(heading[2] or len(heading[1]))) > 2
        ):  # A higher one is no part of a label.
            return section_end(text, end, level - 1)
        if not _is_blank(prefix, end):
            break
    end = section_end(text, at, ANY_HEADING)
    following = _NEXT_HEADING.match(text, end)
    if not following or text[line_start(text, at) : at].rstrip("*_ ").endswith(":"):
        return end
    return section_end(text, at, max(_level_above(text, at), 2))


def _level_above(text: str, at: int) -> int:
    """Return the level of the nearest heading above this place, or 0."""
    start = line_start(text, at)
    while start:
        start = line_start(text, start - 1)
        if heading := _HEADING.match(text, prefix_at(text, start).end()):
            return int(heading[2] or len(heading[1]))
    return 0


def paragraph_end(text: str, at: int) -> int:
    """Find the end of a list item with all that is under it, or of a paragraph with the list that follows."""
    first = prefix_at(text, paragraph_start(text, at))
    last, after_blank, in_list = line_end(text, at), False, False
    for prefix, end in _lines_after(text, at):
        if _is_blank(prefix, end):
            after_blank = True
            continue
        is_deeper = _indent(prefix) > _indent(first)
        is_announced = text[last - 1] == ":" and not in_list
        is_attached = prefix["bullet"] or is_deeper or is_announced or text.startswith("|", prefix.end())
        if _HEADING.match(text, prefix.end()) and not is_deeper:
            break
        if after_blank and _depth(prefix) < _depth(first):
            break
        if first["bullet"] and not is_deeper:
            # A list of another sort, such as bullets under a number, belongs to the item.
            is_sibling = prefix["bullet"] and prefix["bullet"][0].isdigit() == first["bullet"][0].isdigit()
            if is_sibling or _indent(prefix) < _indent(first) or (after_blank and not prefix["bullet"]):
                break
        elif after_blank and not is_attached:
            break
        last, after_blank, in_list = end, False, in_list or bool(prefix["bullet"])
    return last


def paragraph_start(text: str, at: int) -> int:
    """Find the start of the first line of the paragraph or list item."""
    start = line_start(text, at)
    while start and not prefix_at(text, start)["bullet"]:
        above = prefix_at(text, line_start(text, start - 1))
        if _is_blank(above, start - 1) or text.startswith(("#", "|", "[!"), above.end()):
            break
        start = above.start()
    return start
