"""Code that another program's plugins ran. It is kept in a comment that starts `%%plugin`, and shown folded."""

import re

OPENING = "%%plugin"
PLUGIN_CODE = re.compile(rf"{OPENING}\s(?:[^%]++|%(?!%))*+%%")


def folded(code: str) -> str:
    """Wrap code in a plugin comment. Code that ends with a line break gets lines of its own."""
    inert = re.sub("%(?=%)", "%\u200b", code)
    return f"{OPENING}\n{inert}%%\n" if code.endswith("\n") else f"{OPENING} {inert} %%"


def without_code(text: str) -> str:
    return PLUGIN_CODE.sub("", text) if OPENING in text else text
