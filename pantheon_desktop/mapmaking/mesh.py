"""The cells that a map is made of: a honeycomb, shaken. A point is a complex number, and a cell an index."""

import heapq
from collections.abc import Callable, Container, Iterable, Sequence
from random import Random

from PIL import Image

WIDTH, HEIGHT = 1200, 860
STEP = 12
_RISE = STEP * 0.866
COLUMNS, ROWS = WIDTH // STEP + 1, int(HEIGHT / _RISE) + 2
_AROUND = (
    (1, COLUMNS, COLUMNS - 1, -1, -COLUMNS - 1, -COLUMNS),
    (1, COLUMNS + 1, COLUMNS, -1, -COLUMNS, 1 - COLUMNS),
)

Corner = tuple[int, ...]  # the three cells that meet there, in order


class Mesh:
    """Cells with their middles and their neighbours, clockwise. Those at the rim list none."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.at: list[complex] = []
        self.around: list[tuple[int, ...]] = []
        for row in range(ROWS):
            for column in range(COLUMNS):
                shake = complex(random.random() - 0.5, random.random() - 0.5) * STEP * 0.6
                self.at.append(complex((column + row % 2 / 2) * STEP, row * _RISE) + shake)
                inside = 0 < row < ROWS - 1 and 0 < column < COLUMNS - 1
                cell = row * COLUMNS + column
                self.around.append(tuple(cell + step for step in _AROUND[row % 2]) if inside else ())
        self.cells = range(len(self.at))

    def cell_at(self, point: complex) -> int:
        row = min(max(round(point.imag / _RISE), 0), ROWS - 1)
        return row * COLUMNS + min(max(round(point.real / STEP - row % 2 / 2), 0), COLUMNS - 1)

    def noise(self, *octaves: tuple[int, float]) -> list[float]:
        """Return smooth noise about zero for each cell. An octave is its bumps across the map, and their height."""
        total = [0.0] * len(self.at)
        for bumps, height in octaves:
            down = bumps * 3 // 4 + 1
            coarse = Image.frombytes("L", (bumps, down), self.random.randbytes(bumps * down))
            fine = coarse.resize((COLUMNS, ROWS), Image.Resampling.BICUBIC).tobytes()
            total = [sum_ + (value - 128) * height / 128 for sum_, value in zip(total, fine, strict=True)]
        return total

    def pieces(self, cells: Iterable[int]) -> list[list[int]]:
        """Split cells into those that hang together, the largest piece first."""
        left, found = set(cells), []
        for start in sorted(left):
            if start in left:
                left.remove(start)
                piece = [start]
                for cell in piece:
                    for other in self.around[cell]:
                        if other in left:
                            left.remove(other)
                            piece.append(other)
                found.append(piece)
        return sorted(found, key=len, reverse=True)

    def depths(self, cells: Iterable[int]) -> dict[int, int]:
        """Count the steps from each of these cells to one that is not among them."""
        inside = set(cells)
        queue = [c for c in sorted(inside) if not self.around[c] or not inside.issuperset(self.around[c])]
        depth = dict.fromkeys(queue, 1)
        for cell in queue:
            for other in self.around[cell]:
                if other in inside and other not in depth:
                    depth[other] = depth[cell] + 1
                    queue.append(other)
        return depth

    def centres(self, cells: Sequence[int], count: int) -> list[int]:
        """Choose cells that would share the rest about evenly."""
        sample = [self.at[cell] for cell in cells[:: max(len(cells) // (40 * count + 100), 1)]]
        middles = [self.random.choice(sample)]
        gaps = [abs(point - middles[0]) for point in sample]
        while len(middles) < count:
            middles.append(sample[gaps.index(max(gaps))])
            gaps = [min(gap, abs(point - middles[-1])) for gap, point in zip(gaps, sample, strict=True)]
        for _ in range(4):
            groups: list[list[complex]] = [[] for _ in middles]
            for point in sample:
                gaps = [abs(point - middle) for middle in middles]
                groups[gaps.index(min(gaps))].append(point)
            middles = [
                sum(group) / len(group) if group else old for group, old in zip(groups, middles, strict=True)
            ]
        chosen: list[int] = []
        for middle in middles[: len(cells)]:
            chosen.append(min((abs(self.at[c] - middle), c) for c in cells if c not in chosen)[1])
        return chosen

    def grow(self, seeds: Sequence[int], within: Container[int], cost: Sequence[float]) -> dict[int, int]:
        """Give each cell to the seed that reaches it most cheaply, as a count along the seeds."""
        owner: dict[int, int] = {}
        queue = [(0.0, seed, number) for number, seed in enumerate(seeds)]
        heapq.heapify(queue)
        while queue:
            spent, cell, number = heapq.heappop(queue)
            if cell not in owner:
                owner[cell] = number
                for other in self.around[cell]:
                    if other in within and other not in owner:
                        heapq.heappush(queue, (spent + cost[other], other, number))
        return owner

    def route(self, start: int, goals: Container[int], cost: Callable[[int], float | None]) -> list[int]:
        """Return the cheapest way to any goal, or nothing. A cell that costs None cannot be entered."""
        came, queue = {start: start}, [(0.0, start)]
        while queue:
            spent, cell = heapq.heappop(queue)
            if cell in goals:
                way = [cell]
                while way[-1] != start:
                    way.append(came[way[-1]])
                return way[::-1]
            for other in self.around[cell]:
                if other not in came and (price := cost(other)) is not None:
                    came[other] = cell
                    heapq.heappush(queue, (spent + price, other))
        return []

    def outlines(self, cells: Iterable[int]) -> list[list[Corner]]:
        """Trace the edges of these cells as loops. The first is the outside of the topmost piece."""
        inside, onward = set(cells), {}
        for cell in sorted(inside):
            around = self.around[cell]
            for side, other in enumerate(around):
                if other not in inside:
                    start, end = (tuple(sorted((cell, other, around[k]))) for k in (side - 1, (side + 1) % 6))
                    onward[start] = end
        loops = []
        for start in sorted(onward):
            loop = []
            while start in onward:
                loop.append(start)
                start = onward.pop(start)
            if loop:
                loops.append(loop)
        return loops

    def eased(self, loops: Iterable[list[Corner]]) -> dict[Corner, complex]:
        """Place each corner of these loops, once for all that share it, with the honeycomb's zigzag eased out."""
        beside: dict[Corner, set[Corner]] = {}
        for loop in loops:
            for index, corner in enumerate(loop):
                beside.setdefault(corner, set()).update((loop[index - 1], loop[(index + 1) % len(loop)]))
        plain = {corner: sum(self.at[cell] for cell in corner) / 3 for corner in beside}
        return {
            corner: plain[corner] * 0.55 + sum(plain[other] for other in sorted(others)) / len(others) * 0.45
            for corner, others in beside.items()
        }
