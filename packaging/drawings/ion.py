"""Draws the sample's two maps: `dev.py drawings`"""

import math
from cmath import rect

from drawings.chart import MANNER, Chart, house, inside, squid, temple
from pantheon_desktop.mapmaking import furniture
from pantheon_desktop.mapmaking.paper import INK, pairs, rounded, tint
from pantheon_desktop.mapmaking.scenery import CROPS, LEAVES, cypress, field, hill, peak, tree, tuft
from pantheon_desktop.mapmaking.shipping import dolphin, ship


def ion():
    """It shows what any sailor knows: neither the lair nor the pool."""
    chart = Chart(5, 2.0)
    bay = [330 + 566j + rect(64, math.radians(angle)) for angle in range(66, -172, -17)]
    wild = pairs(
        "226 590 170 560 128 505 150 450 205 428 222 372 285 340 350 345 "
        "392 296 470 268 535 282 575 232 660 196 735 190 790 140 "
        "880 118 965 140 1010 190 1078 205 1058 262 1085 330 1040 392 "
        "975 412 968 470 900 520 830 516 800 572 715 612 650 596 "
        "600 648 520 672 450 668 385 690 322 668"
    )
    shores = [
        rounded(chart.paper.rough(wild, 0.2, 3, False), False, 1) + rounded([*bay, 250 + 606j], False, 2)
    ]
    for at, size in (
        (1040 + 505j, 24),
        (1082 + 470j, 11),
        (150 + 360j, 15),
        (118 + 392j, 7),
        (640 + 690j, 13),
        (500 + 212j, 10),
    ):
        shores.append(
            rounded(chart.paper.rough([at + rect(size, k * 1.257) for k in range(5)], 0.3, 3), times=1)
        )
    clear = (
        (1040 + 700j, 110),
        (150 + 125j, 120),
        (290 + 125j, 110),
        (190 + 720j, 70),
        (720 + 750j, 70),
        (590 + 770j, 80),
        (850 + 700j, 70),
        (590 + 105j, 70),
    )
    washes = (
        (600 + 440j, 230, "#8fa565", 210),
        (740 + 470j, 160, "#8fa565", 170),
        (890 + 300j, 210, "#bda477", 170),
        (300 + 450j, 160, "#cfc880", 130),
    )
    on_land = chart.coast(shores, 1040 + 705j, washes, clear)
    rivers = chart.river("840 350 790 410 700 440 680 520 657 600", 4) + chart.river(
        "560 400 480 440 440 520 388 556", 2.4
    )
    ways = (
        chart.road("350 490 395 462 425 430 452 408")
        + chart.road("300 486 250 470 200 486 165 505")
        + chart.road("400 530 440 590 490 620 540 630")
    )
    in_forest = inside(
        chart.paper.rough(
            pairs(
                "470 400 480 315 560 305 620 240 720 225 730 330 790 400 "
                "900 425 920 470 810 495 770 565 640 570 560 600 490 520"
            ),
            0.16,
            3,
        )
    )
    in_massif = inside(pairs("725 345 770 215 880 170 1030 230 1040 350 940 410 810 400"))

    def free(z, room, *more):
        inland = all(on_land(z + shift) for shift in (room, -room, room * 0.8j, -room * 1.2j))
        return inland and all(abs(z - other) > room * 0.62 for other in (*rivers[::2], *ways, *more))

    def open_ground(z):
        return not in_forest(z) and not in_massif(z)

    town = chart.scatter(
        40000,
        10,
        lambda z: (
            69 < abs(z - (330 + 566j)) < 100 and z.imag < 560 and z.real > 268 and abs(z - (332 + 468j)) > 22
        ),
    )
    farms = [
        complex(x + 5 * (y % 2) + chart.random.uniform(-1, 1), y)
        for x in range(170, 520, 27)
        for y in range(385, 660, 15)
    ]
    farms = [
        z
        for z in farms
        if free(z, 18)
        and open_ground(z + 22)
        and 116 < abs(z - (330 + 562j)) < 178
        and abs(z - (332 + 455j)) > 34
    ]
    farms = [z for z in farms if math.sin(z.real / 23) + math.cos(z.imag / 19) > -0.75]
    for z in farms:
        field(chart.paper, z, 12.5, chart.random.choice(CROPS))
    built = [*town, *farms, 332 + 462j, 452 + 405j]
    for z in town:
        chart.stand(house, z, 4.6)
    chart.stand(temple, 332 + 468j, 17, 6)
    for z in pairs("302 466 309 459 360 464 367 470"):
        chart.stand(cypress, z, 5)
    for z in chart.scatter(60000, 10.5, lambda z: in_forest(z) and free(z, 13) and free(z - 9j, 11)):
        chart.stand(tree, z, chart.random.uniform(5.6, 8.4), chart.random.choice(LEAVES))
    for z in chart.scatter(
        5000, 17, lambda z: open_ground(z) and free(z, 12) and all(abs(z - other) > 19 for other in built)
    ):
        roll = chart.random.random()
        if roll < 0.24 and free(z, 24) and all(abs(z - other) > 34 for other in built):
            chart.stand(hill, z, chart.random.uniform(11, 17), "#e3d09d")
        else:
            chart.stand(
                *(
                    (tree, z, 4.2, "#a9b27a")
                    if roll < 0.48
                    else (cypress, z, 3.6)
                    if roll < 0.58
                    else (tuft, z, 3.4)
                )
            )
    for z, size in zip(
        pairs(
            "885 322 800 268 968 268 835 222 940 218 772 332 1000 330 818 372 950 372 885 398 1028 272 768 248 1005 372"
        ),
        (138, 62, 66, 48, 46, 44, 50, 46, 48, 34, 28, 30, 24),
        strict=True,
    ):
        chart.stand(peak, z, size, "#e6d7b2")
    chart.raise_all()
    for z in pairs("-5 0 0 0.5 5 0 -2.6 -3.6 2.6 -3.6 0 -7.4"):
        chart.paper.disc(452 + 404j + z, 3, "#cfc4aa", width=0.5, squash=0.8)
    for z in pairs("312 572 345 590 300 612 352 556"):
        squid(chart.paper, z, 4.6)
    ship(chart.paper, 322 + 540j, 10, MANNER)
    ship(chart.paper, 190 + 735j, 38, MANNER)
    ship(chart.paper, 590 + 120j, 20, MANNER)
    dolphin(chart.paper, 838 + 668j, 17, MANNER)
    dolphin(chart.paper, 874 + 692j, 12, MANNER)
    chart.paper.words(650 + 778j, "THE IONIAN SEA", 23, 11, MANNER.deep, True, -0.0005, -4)
    furniture.rose(chart.paper, 1040 + 705j, 68, MANNER)
    furniture.title(chart.paper, 212 + 126j, 140 + 56j, "ION", "where Selene keeps her boar", MANNER)
    chart.save("ion.jpg")


def selinus():
    chart, middle = Chart(8, 1.5), 600 + 640j
    bay = [middle + complex(math.cos(a / 20) * 330, -math.sin(a / 20) * 262) for a in range(-8, 72, 2)]
    west = chart.paper.rough(pairs("345 775 270 770 170 700 90 690 -40 620"), 0.2, 3, False)
    east = chart.paper.rough(pairs("1240 600 1130 660 1040 690 950 765 865 780"), 0.2, 3, False)
    shore = (
        rounded([*east, *chart.paper.rough(bay, 0.08, 1, False), *west], False, 1)
        + [-90 + 620j] * 9
        + [-90 - 90j] * 9
        + [1290 - 90j] * 9
        + [1290 + 600j] * 9
    )
    washes = [(z, 330, "#8fa565", 170) for z in pairs("1180 40 950 -30 1200 280")]
    on_land = chart.coast(
        [shore],
        1085 + 765j,
        washes,
        ((600 + 560j, 130), (1085 + 765j, 80), (520 + 765j, 80), (680 + 765j, 90)),
    )

    def reach(z):
        return abs(complex((z - middle).real / 330, (z - middle).imag / 262))

    wet = chart.river("1210 330 1090 390 1010 500 920 565", 9)
    arcs = (
        " ".join(
            f"{600 + math.cos(a / 10) * 330 * r} {640 - math.sin(a / 10) * 262 * r}" for a in range(5, 28)
        )
        for r in (1.09, 1.46)
    )
    streets = (
        *arcs,
        "600 354 600 300 600 205",
        "422 406 350 320 260 280 150 300 -10 270",
        "775 400 850 310 900 210 1010 140 1090 20",
    )
    ways = chart.streets(streets)
    for at, way in ((470 + 396j, 0.36 + 1j), (600 + 374j, 1j), (742 + 402j, -0.4 + 1j)):
        chart.paper.figure(at, way, "0 -7 66 -7 66 7 0 7", "#b98f58")
        for plank in range(4, 66, 4):
            chart.paper.figure(at, way, f"{plank} -7 {plank} 7", None, tint(INK, 120), 0.4)
    chart.paper.disc(600 + 186j, 128, "#e9dab0", tint(INK, 110), squash=0.3)

    def free(z, room):
        inland = all(on_land(z + shift) for shift in (room, -room, room * 1j))
        return (
            inland
            and abs(z - (600 + 165j)) > 135
            and all(abs(z - 6j - other) > room for other in (*ways[::2], *wet[::2]))
        )

    town = chart.scatter(
        30000,
        29,
        lambda z: 1.13 < reach(z) < 1.72 - abs(z.real - 600) / 1500 and z.imag < 600 and free(z, 19),
    )
    farms = [complex(x + 9 * (y % 2), y) for x in range(60, 1180, 63) for y in range(61, 660, 35)]
    farms = [
        z
        for z in farms
        if 1.82 - abs(z.real - 600) / 1800 < reach(z)
        and z.real - z.imag < 700
        and abs(z - (600 + 150j)) > 215
        and free(z, 40)
        and math.sin(z.real / 50) + math.cos(z.imag / 41) > -0.6
    ]
    for z in farms:
        field(chart.paper, z, 29, chart.random.choice(CROPS))
    for z in town:
        chart.stand(
            *((cypress, z, 9) if chart.random.random() < 0.14 else (house, z, chart.random.uniform(11, 14)))
        )
    for z in chart.scatter(
        9000,
        23,
        lambda z: reach(z) > 1.1 and free(z, 20) and all(abs(z - other) > 42 for other in (*town, *farms)),
    ):
        wooded, roll = z.real - z.imag * 0.8 > 850 + 40 * math.sin(z.imag / 30), chart.random.random()
        chart.stand(
            *(
                (tree, z, 13 + 5 * roll, chart.random.choice(LEAVES))
                if wooded
                else (tree, z, 9, "#a9b27a")
                if roll < 0.35
                else (tuft, z, 3.4)
            )
        )
    chart.stand(temple, 600 + 192j, 68, 12)
    for z in pairs("478 180 496 166 706 166 724 180"):
        chart.stand(cypress, z, 15)
    chart.raise_all()
    for z in pairs("470 590 540 650 625 600 700 660 745 575 420 660 600 700"):
        squid(chart.paper, z, 10)
    for z in pairs("535 470 668 480 410 530 790 640 800 520"):
        ship(chart.paper, z, 21, MANNER)
    chart.paper.words(600 + 775j, "THE CRESCENT BAY", 19, 7, MANNER.deep, True, -0.0008)
    furniture.rose(chart.paper, 1090 + 768j, 44, MANNER)
    furniture.title(chart.paper, 212 + 126j, 150 + 56j, "SELINUS", "the port of Ion", MANNER)
    chart.save("selinus.jpg")


if __name__ == "__main__":
    ion()
    selinus()
