"""Drawing an SVG as pixels. No script in it runs, and nothing that it points at is read."""

import re
from xml.etree import ElementTree

from pantheon_desktop.resource_files import font_file

LONGEST_SIDE = 3000  # pixels
_SVG = "{http://www.w3.org/2000/svg}"
_WITHIN_ITSELF = re.compile(r"\s*(#|data:image/(png|jpe?g|gif|webp)(;[\w=-]+)*,)")


def is_svg(data: bytes) -> bool:
    return data[:200].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


def svg_as_png(data: bytes) -> bytes:
    """Raise ValueError or SyntaxError if it is no SVG."""
    import resvg_py

    try:
        root = ElementTree.fromstring(data)
        if not len(root):
            raise ValueError("nothing is drawn")
        if root.tag == "svg":  # One that was copied out of a web page may name no namespace.
            root.set("xmlns", _SVG.strip("{}"))
        for element in root.iter():
            for key, value in list(element.attrib.items()):
                if key.rpartition("}")[2] == "href" and not _WITHIN_ITSELF.match(value):
                    del element.attrib[key]
                elif key.endswith("href") and element.tag.endswith("mage") and not value.startswith("data:"):
                    del element.attrib[key]  # There, "#…" could be taken for a file's name.
        source = ElementTree.tostring(root, "unicode")
    except (RecursionError, LookupError) as error:
        raise ValueError("not an SVG") from error
    drawn = resvg_py.svg_to_bytes(
        source,
        width=LONGEST_SIDE,
        height=LONGEST_SIDE,
        dpi=96,
        # Words in a font that this computer lacks would be left out.
        font_files=[str(font_file(name)) for name in ("EBGaramond[wght]", "SourceSansPro-Regular")],
        font_family="EB Garamond",
        serif_family="EB Garamond",
        sans_serif_family="Source Sans Pro",
    )
    return bytes(drawn)
