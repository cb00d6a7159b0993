"""Comments that hold code: `%%plugin` for what another program ran, shown folded, and `%%live-list` for a query."""

import re

OPENING = "%%plugin"
PLUGIN_CODE = re.compile(rf"{OPENING}\s(?:[^%]++|%(?!%))*+%%")
LIST_OPENING = "%%live-list"
LIVE_LIST = re.compile(rf"{LIST_OPENING} (?:[^%\n]++|%(?!%))*+%%")
# An import puts tags in a comment, of which players are left with the label.
_TAG_LINE = re.compile(r"(?m)^(?:(?:[Tt]ags: *)?%%(?:#[\w/-]++ *+)++%% *(?:\n|\Z)|tags: *(?=\n\n|\Z))")
_CITATION = re.compile(r"[ \u200b]?:?contentReference\[oaicite:[0-9]+\]\{index=[0-9]+\}")


def folded(code: str) -> str:
    """Wrap code in a plugin comment. Code that ends with a line break gets lines of its own."""
    inert = re.sub("%(?=%)", "%\u200b", code)
    return f"{OPENING}\n{inert}%%\n" if code.endswith("\n") else f"{OPENING} {inert} %%"


def without_bookkeeping(text: str) -> str:
    """Remove the lines that only list tags, and the codes that a chatbot's text has in place of footnotes."""
    text = _TAG_LINE.sub("", text) if "%%#" in text or "ags:" in text else text
    return _CITATION.sub("", text) if "oaicite" in text else text


def without_code(text: str) -> str:
    text = PLUGIN_CODE.sub("", text) if OPENING in text else text
    return LIVE_LIST.sub("", text) if LIST_OPENING in text else text
