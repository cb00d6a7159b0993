"""A picture whose pixels under fog are replaced. Nothing that comes out of it depends on them."""

import io
import math

from PIL import ExifTags, Image, ImageChops, ImageDraw, ImageFilter, ImageOps, JpegImagePlugin

from pantheon_desktop.model.fog import Fog, FogLayer
from pantheon_desktop.model.maps import SPAN
from pantheon_desktop.model.pictures import open_picture
from pantheon_desktop.model.polygons import Box

FOG_COLOUR = (176, 180, 186)  # pale, to spare a printer's ink
MOST_CELLS = 1600  # along a side of the mask
_ANY = [0] + [255] * 255
_SOFT = [min(round(value * 1.8), 255) for value in range(256)]
# The EXIF orientations that bring a JPEG's first block to the right, and to the foot.
_FROM_RIGHT, _FROM_FOOT = (2, 3, 6, 7), (3, 4, 7, 8)


def _grown(mask: Image.Image) -> Image.Image:
    """Widen a mask by one cell on every side. Pillow's own filter for this takes ten times as long."""
    for across, down in ((1, 0), (0, 1)):
        before, after = (
            mask.crop((n * across, n * down, mask.width + n * across, mask.height + n * down))
            for n in (-1, 1)
        )
        mask = ImageChops.lighter(mask, ImageChops.lighter(before, after))
    return mask


class FoggedPicture:
    """A decoded picture, from which parts are taken with fog laid on them.

    Fog is a mask of square cells. A JPEG's is widened to whole blocks, since each pixel of a block carries
    traces of the others.
    """

    def __init__(self, data: bytes) -> None:
        image = open_picture(data)
        self._block = 0
        if isinstance(image, JpegImagePlugin.JpegImageFile):
            self._block = 8 * max(max(across, down) for _, across, down, _ in image.layer)
        turn = image.getexif().get(ExifTags.Base.Orientation)
        ImageOps.exif_transpose(image, in_place=True)
        self._image, self.size = image, image.size
        self._cell = next((cell for cell in (1, 2, 4) if max(image.size) <= cell * MOST_CELLS), 8)
        # The mask starts on a block's corner, even if that lies outside the picture.
        self._margin = (
            -image.width % self._block if self._block and turn in _FROM_RIGHT else 0,
            -image.height % self._block if self._block and turn in _FROM_FOOT else 0,
        )
        across, down = (
            math.ceil((side + m) / self._cell) for side, m in zip(self.size, self._margin, strict=True)
        )
        self._mask = Image.new("L", (across, down), 255)

    def _drawn(self, layer: FogLayer) -> Image.Image:
        mask = Image.new("L", self._mask.size)
        draw = ImageDraw.Draw(mask)
        across, down = (side / SPAN / self._cell for side in self.size)
        left, top = (margin / self._cell for margin in self._margin)
        for shape in layer:
            points = [(left + x * across, top + y * down) for x, y in shape.points]
            ink = 0 if shape.clears else 255
            if shape.brush:
                radii = shape.brush[0] * across, shape.brush[1] * down
                radius = (
                    max(min(radii) - 1, 0) if shape.clears else max(radii) + 1
                )  # A wide line is a cell inexact.
                draw.line(points, ink, max(round(2 * radius), 1))
                for point in points:
                    draw.circle(point, radius, ink)
            else:
                draw.polygon(points, ink)
        return mask

    def _in_whole_blocks(self, mask: Image.Image) -> Image.Image:
        cells = self._block // self._cell
        blocks = mask.reduce((cells, 1)).point(_ANY).reduce((1, cells)).point(_ANY)
        spread = blocks.resize((blocks.width * cells, blocks.height * cells), Image.Resampling.NEAREST)
        return _grown(spread.crop((0, 0, *mask.size)))  # Colour is blended one pixel across a block's edge.

    def set_fog(self, fog: Fog) -> Box | None:
        """Lay this fog in place of the last, which at first is everywhere. Return the box of pixels that changed."""
        mask = self._drawn(fog[0] if fog else ())
        for layer in fog[1:]:
            mask = ImageChops.lighter(mask, self._drawn(layer))
        mask = _grown(mask)  # A shape's edge may pass through a cell.
        if self._block:
            mask = self._in_whole_blocks(mask)
        mask = ImageChops.lighter(mask, mask.filter(ImageFilter.BoxBlur(2)).point(_SOFT))
        changed, self._mask = ImageChops.difference(mask, self._mask).getbbox(), mask
        if not changed:
            return None
        left, top, right, bottom = (edge * self._cell for edge in changed)
        return max(left - self._margin[0], 0), max(top - self._margin[1], 0), right, bottom

    def part(self, box: Box) -> Image.Image:
        """Return a part of the picture, on white, with its fog."""
        part = self._image.crop(box)
        if part.mode == "RGBA":
            part = Image.alpha_composite(Image.new("RGBA", part.size, "white"), part)
        part = part if part.mode == "RGB" else part.convert("RGB")
        left, top, right, bottom = (
            (edge + m) / self._cell for edge, m in zip(box, 2 * self._margin, strict=True)
        )
        part.paste(
            FOG_COLOUR,
            mask=self._mask.resize(part.size, Image.Resampling.NEAREST, (left, top, right, bottom)),
        )
        part.info = {}
        return part


def with_fog(data: bytes, fog: Fog) -> bytes:
    """Return the picture with fog on it, as a BMP, which loses nothing and is quick to write."""
    picture, encoded = FoggedPicture(data), io.BytesIO()
    picture.set_fog(fog)
    picture.part((0, 0, *picture.size)).save(encoded, "BMP")
    return encoded.getvalue()
