"""The shape of each icon, for the window, print and the wiki."""

import math

GRID = 12
# On a grid of 12 by 12: "x y x y …" is a polygon and "x y r" a disc. Where two overlap there is a hole.
_GLYPHS = {
    "dot": "6 6 3",
    "town": "6 .5 12 6 10.3 6 10.3 11 7.3 11 7.3 7.5 4.7 7.5 4.7 11 1.7 11 1.7 6 0 6",
    "castle": "1 1 3.2 1 3.2 3 4.9 3 4.9 1 7.1 1 7.1 3 8.8 3 8.8 1 11 1 11 11 7.4 11 7.4 7.5 6 6.3 4.6 7.5 4.6 11 1 11",
    "port": "0 8.5 12 8.5 9.8 11.5 2.2 11.5; 6.5 0 11 7.5 6.5 7.5; 5.5 2 5.5 7.5 1.7 7.5",
    "temple": "6 0 12 3.6 0 3.6; 1.2 4.4 3.2 4.4 3.2 9.4 1.2 9.4; 5 4.4 7 4.4 7 9.4 5 9.4;"
    "8.8 4.4 10.8 4.4 10.8 9.4 8.8 9.4; 0 10 12 10 12 11.5 0 11.5",
    "forest": "6 0 9.5 4.6 8 4.6 11.3 9.3 7 9.3 7 12 5 12 5 9.3 .7 9.3 4 4.6 2.5 4.6",
    "mountain": "-.5 10.5 4.4 .5 7.2 6 8.8 3.8 12.5 10.5",
    "water": "0 4 3 1.5 6 4 9 1.5 12 4 12 6.2 9 3.7 6 6.2 3 3.7 0 6.2;"
    "0 8.5 3 6 6 8.5 9 6 12 8.5 12 10.7 9 8.2 6 10.7 3 8.2 0 10.7",
    "cave": "0 10.5 1 4.5 4 1.2 8 1.2 11 4.5 12 10.5 8.6 10.5 8.2 6.6 6 4.8 3.8 6.6 3.4 10.5",
    "ruin": "1.5 1 4.5 3 4.5 9.4 1.5 9.4; 7.5 6 10.5 4.2 10.5 9.4 7.5 9.4; 0 10 12 10 12 11.5 0 11.5",
    "person": "6 3.2 2.8; 1 11.5 1.6 8.4 4 6.8 8 6.8 10.4 8.4 11 11.5",
    "beast": "1.3 5.4 1.4; 4.2 2.2 1.6; 7.8 2.2 1.6; 10.7 5.4 1.4; 5 5.4 7 5.4 10 9.6 8.8 11.3 6 10.6 3.2 11.3 2 9.6",
    "star": "6 -.5 7.6 4 12.3 4.1 8.6 7 9.9 11.5 6 8.8 2.1 11.5 3.4 7 -.3 4.1 4.4 4",
    "treasure": "3 1.5 9 1.5 11.7 4.3 .3 4.3; .5 5.2 11.5 5.2 6 11.8",
    "flag": "1.5 .5 11.5 .5 8.8 3.8 11.5 7 3 7 3 12 1.5 12",
    "danger": "6 0 12.3 11 -.3 11; 5.2 4 6.8 4 6.6 7.6 5.4 7.6; 6 9.2 .9",
    "map": ".3 2.2 3.6 .8 3.6 9.8 .3 11.2; 4.4 .8 7.6 2.2 7.6 11.2 4.4 9.8; 8.4 2.2 11.7 .8 11.7 9.8 8.4 11.2",
    "lock": "1.5 5.2 10.5 5.2 10.5 11.8 1.5 11.8;"
    "3 5.2 3 2.2 4.6 .3 7.4 .3 9 2.2 9 5.2 7.4 5.2 7.4 2.6 6.7 1.9 5.3 1.9 4.6 2.6 4.6 5.2",
}


def outlines(icon: str) -> list[list[tuple[float, float]]]:
    """Return an icon as polygons on the grid, to be filled by the even-odd rule."""
    shapes = []
    for shape in _GLYPHS[icon].split(";"):
        numbers = [float(number) for number in shape.split()]
        if len(numbers) == 3:
            x, y, radius = numbers
            turns = (k * math.tau / 20 for k in range(20))
            shapes.append([(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns])
        else:
            shapes.append(list(zip(numbers[::2], numbers[1::2], strict=True)))
    return shapes
