"""Puzzles with rules, boxes and pencil marks."""

import random
from collections.abc import Iterator
from pathlib import Path

import ninefold

DATA = Path(__file__).parents[2] / "ninefold/tests/data"

# For each rule, a puzzle that has one solution with it, and not without it.
EXAMPLES = {
    line.split("+")[1].split(":")[0]: line for line in (DATA / "rules.txt").read_text().split()
}
MARKED_NONE = "12 12 34 34\n12 12 34 34\n1234 1234 1234 1234\n1234 1234 1234 1234\n"

_LAYOUTS = [
    (4, []),
    (6, []),
    (9, []),
    (6, ["box:3x2"]),
    (3, ["latin"]),
    (5, ["latin"]),
    (5, ["regions:1111213222433254433544555"]),
]
_EXTRAS = ["diagonal:main", "different:r1c1r2c3r3c2", "odd:r2c2", "even:r3c1", "only:12:r1c3"]


def random_puzzles(seed: int, count: int) -> Iterator[tuple[str, str]]:
    """Each as text, and rules to add to it. Half have pencil marks, a few of them wrong."""
    draw = random.Random(seed)
    while count > 0:
        side, layout = draw.choice(_LAYOUTS)
        rules = "".join(f"+{rule}" for rule in layout + draw.sample(_EXTRAS, draw.randrange(3)))
        start = str(draw.randint(1, side)).ljust(side * side, ".")
        if not (full := ninefold.solve(start + rules, first=True).solution):
            continue
        givens = [digit if draw.random() < 0.35 else "." for digit in full]
        text, added = "".join(givens) + rules, ""
        if side > 3 and draw.random() < 0.5:
            cells = [
                _marks(draw, side, right) if given == "." else given
                for given, right in zip(givens, full)
            ]
            rows = [" ".join(cells[first : first + side]) for first in range(0, side * side, side)]
            text, added = "\n".join(rows), rules
        if ninefold.count(text, 1, rules=added).status != "invalid":
            count -= 1
            yield text, added


def _marks(draw: random.Random, side: int, right: str) -> str:
    digits = set(draw.sample("123456789"[:side], 2))
    return "".join(sorted(digits if draw.random() < 0.03 else digits | {right}))
