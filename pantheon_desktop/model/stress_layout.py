"""Placing a connected graph so that distances on the page match distances along its links.

The method is Zheng, Pawar and Goodman's "Graph Drawing by Stochastic Gradient Descent" (2018).
"""

import heapq
import math
import random
from itertools import combinations

Links = list[dict[int, float]]  # for each node, its neighbours and the length wanted to each

MOVES = 20_000  # A small graph gets more rounds, as far as this many moves allow.
FEWEST_ROUNDS, MOST_ROUNDS = 15, 100
LAST_STEP = 0.02  # the share of its error by which the last round moves the closest pair


def _distances_from(start: int, links: Links) -> list[float]:
    distances = [math.inf] * len(links)
    distances[start], waiting = 0.0, [(0.0, start)]
    while waiting:
        distance, node = heapq.heappop(waiting)
        if distance == distances[node]:
            for other, length in links[node].items():
                if distance + length < distances[other]:
                    distances[other] = distance + length
                    heapq.heappush(waiting, (distance + length, other))
    return distances


def stress_layout(links: Links) -> list[complex]:
    """Return a point for each node. The same links always give the same points."""
    rng = random.Random(1)
    distances = [_distances_from(node, links) for node in range(len(links))]
    order = list(combinations(range(len(links)), 2))
    rng.shuffle(order)
    pairs = [(a, b, distances[a][b], distances[a][b] ** -2) for a, b in order]
    points = [complex(rng.random(), rng.random()) for _ in links]
    weights = [weight for *_, weight in pairs]
    first, last = 1 / min(weights), LAST_STEP / max(weights)
    rounds = min(max(MOVES // len(pairs), FEWEST_ROUNDS), MOST_ROUNDS)
    for done in range(rounds):
        step = first * (last / first) ** (done / (rounds - 1))
        for a, b, distance, weight in pairs:
            gap, share = points[a] - points[b], step * weight
            move = gap * ((1 - distance / (abs(gap) or 1)) * (share / 2 if share < 1 else 0.5))
            points[a] -= move
            points[b] += move
        pairs.reverse()
    return points


def push_apart(points: list[complex], least_gap: float) -> None:
    """Move points that are closer than `least_gap` away from each other, in place."""
    near = [
        (a, b) for a, b in combinations(range(len(points)), 2) if abs(points[a] - points[b]) < 2 * least_gap
    ]
    for _ in range(FEWEST_ROUNDS):
        for a, b in near:
            if 0 < abs(gap := points[a] - points[b]) < least_gap:
                move = gap * (1 - least_gap / abs(gap)) / 2
                points[a] -= move
                points[b] += move
