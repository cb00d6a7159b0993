"""The YAML at the top of a note. It is read from events, so "no", 007 and 1:30 stay the text that was typed."""

import re
from typing import Any

import yaml

from pantheon_desktop.exchange.pipeline.files.source import DEEPEST_VALUE
from pantheon_desktop.model.errors import UserError

_BLOCK = re.compile(r"\s*?---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
# YAML would read a bare [[link]] as a list in a list, and a bare #tag as a comment.
_BARE = re.compile(r"""(?m)^( *- +|[\w -]+: +)(!?\[\[[^\[\]\n]+\]\]|#[^\s#]+(?:,? #[^\s#]+)*) *$""")
_LINK = re.compile(r"!?\[\[[^\[\]\n]+\]\]")
_SYNTAX, _INERT = "[],:#!", "\ufde0\ufde1\ufde2\ufde3\ufde4\ufde5"  # Unicode reserves these for such use.
_MASK, _UNMASK = str.maketrans(_SYNTAX, _INERT), str.maketrans(_INERT, _SYNTAX)
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(\.[0-9]{1,20})?(e[-+][0-9]{2,3})?")
_WORDS = {"": None, "~": None, "null": None, "true": True, "True": True, "false": False, "False": False}
_OPENERS: dict[type, type] = {yaml.MappingStartEvent: dict, yaml.SequenceStartEvent: list}
_CLOSERS = (yaml.MappingEndEvent, yaml.SequenceEndEvent)


def split(text: str) -> tuple[str | None, str]:
    """Return the front matter, if there is any, and the rest."""
    match = _BLOCK.match(text)
    return (match[1], text[match.end() :]) if match else (None, text)


def _plain(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if not (number := _NUMBER.fullmatch(text)):
        return text
    if not number.lastindex:
        return int(text)
    return float(text) if number[2] or repr(float(text)) == text else text


def _quoted(match: re.Match[str]) -> str:
    return match[1] + "'" + match[2].replace("'", "''") + "'"


def read(source: str, typed_by_hand: bool = True) -> dict[str, Any]:
    """Parse front matter. If it is not valid, raise UserError with a clause that says why."""
    if not typed_by_hand:
        return _parse(source)
    source = _BARE.sub(_quoted, source)
    try:
        return _parse(source)
    except UserError:  # People put links anywhere, as in "allies: [[Odo]], [[Mara]]".
        return _parse(_LINK.sub(lambda link: link[0].translate(_MASK), source), is_masked=True)


def _parse(source: str, is_masked: bool = False) -> dict[str, Any]:
    loader: Any = yaml.CBaseLoader(source)
    stack: list[list[Any]] = [[]]  # A mapping's keys and values alternate until it ends.
    try:
        while event := loader.get_event():
            if (kind := type(event)) is yaml.ScalarEvent:
                text = event.value.translate(_UNMASK) if is_masked else event.value
                stack[-1].append(text if event.style else _plain(text))
            elif kind in _OPENERS:
                if len(stack) == DEEPEST_VALUE:
                    raise UserError(f"it is nested more than {DEEPEST_VALUE} deep")
                stack.append([])
            elif kind in _CLOSERS:
                items = stack.pop()
                stack[-1].append(items if kind is yaml.SequenceEndEvent else _mapping(items))
            elif kind is yaml.AliasEvent:
                raise UserError(f"line {event.start_mark.line + 2} has a value that starts with *")
    except yaml.MarkedYAMLError as error:
        raise UserError(
            f"line {error.problem_mark.line + 2 if error.problem_mark else 1}: {error.problem}"
        ) from error
    except (yaml.YAMLError, UnicodeError) as error:
        raise UserError("it holds control characters") from error
    if stack[0] and (stack[0][1:] or not isinstance(stack[0][0], dict)):
        raise UserError("it is not a list of names with values")
    return stack[0][0] if stack[0] else {}


def _mapping(items: list[Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if str(key) in found:
            raise UserError(f"it gives “{key}” twice")
        found[str(key)] = value
    return found


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: Any, text: str) -> Any:
    # On one line, so that a "---" in it cannot end the front matter.
    quoted = _plain(text) is not text or not text.isprintable() or "[[" in text
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, '"' if quoted else None)


_Dumper.add_representer(str, _represent_text)


def write(values: dict[str, Any]) -> str:
    return yaml.dump(values, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=2**30)
