"""What is wrong with a puzzle or a player's work."""

from dataclasses import dataclass
from typing import NamedTuple

from . import _native
from ._grid import Puzzle, Status
from ._tutor import Candidate, Mistake


class Cell(NamedTuple):
    """A row and a column, counted from 1."""

    row: int
    column: int


@dataclass(slots=True)
class Suspect:
    """A given that could be a typo. Any digit of ``repairs`` in its place gives one solution."""

    row: int
    column: int
    digit: int
    repairs: list[int]


@dataclass(slots=True)
class Breach:
    """A rule that some cells break. ``rule`` is its name, and ``text`` is the rule as written."""

    rule: str
    text: str
    cells: list[Cell]


@dataclass(slots=True)
class Diagnosis:
    """What `check` found. ``str()`` gives it in words.

    Attributes:
        status: As for `Outcome`.
        sentences: The whole diagnosis in words. The first sentence gives the status.
        complete: False if time ran out.
        clues: The number of givens.
        minimal: Whether every given is needed, if there is one solution.
        clashes: The pairs of cells whose digits clash.
        mistakes: The player's wrong entries and eliminations.
        suspects: With no solution, the givens that could be the typo.
        doubtful_cells: With several solutions, the cells in which they differ.
        missing_clues: With several solutions, clues to add so that only one remains.
        spare_clues: With one solution, each given that could be removed, one at a time.
        breaches: The rules that the digits break in another way than by a clash.
        suspect_rules: With no solution, although the givens break no rule directly, each rule
            whose removal would allow one.
    """

    status: Status
    sentences: list[str]
    complete: bool
    clues: int
    minimal: bool | None
    clashes: list[tuple[Cell, Cell]]
    mistakes: list[Mistake]
    suspects: list[Suspect]
    doubtful_cells: list[Cell]
    missing_clues: list[Candidate]
    spare_clues: list[Candidate]
    breaches: list[Breach]
    suspect_rules: list[str]

    def __str__(self) -> str:
        return " ".join(self.sentences)


def check(puzzle: Puzzle, *, timeout: float | None = 30, rules: str | None = None) -> Diagnosis:
    """Find what is wrong with a puzzle or a game in progress, and what would mend it.

    Args:
        puzzle: As for `solve`. To include a player's progress, pass a HoDoKu line or a grid of
            pencil marks.
        timeout: In seconds. On a large grid, a whole diagnosis could take hours.
        rules: As for `solve`.
    """
    found = _native.call("check", puzzle, rules, {}, timeout)
    found["clashes"] = [(Cell(**one), Cell(**other)) for one, other in found["clashes"]]
    for breach in found["breaches"]:
        breach["cells"] = [Cell(**cell) for cell in breach["cells"]]
    for name, kind in [
        ("breaches", Breach),
        ("mistakes", Mistake),
        ("suspects", Suspect),
        ("doubtful_cells", Cell),
        ("missing_clues", Candidate),
        ("spare_clues", Candidate),
    ]:
        found[name] = [kind(**fields) for fields in found[name]]
    return Diagnosis(**found)
