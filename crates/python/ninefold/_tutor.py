"""Explanations and hints."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal, NamedTuple

from . import _native
from ._grid import Grid, Puzzle, Status, sized


class Candidate(NamedTuple):
    """A digit in a cell. All three count from 1."""

    row: int
    column: int
    digit: int


@dataclass(slots=True)
class Mistake:
    """A wrong ``entry``, or the ``elimination`` of a cell's right digit."""

    kind: Literal["entry", "elimination"]
    row: int
    column: int
    digit: int
    text: str


@dataclass(slots=True)
class Link:
    """One statement in a chain, whose first link is an assumption.

    Attributes:
        holds: Whether it says that the cell holds the digit, or that it does not.
        causes: The earlier links from which it follows, counted from 1.
        step: A step inside the chain, on which it rests.
    """

    row: int
    column: int
    digit: int
    holds: bool
    causes: list[int]
    text: str
    step: Step | None


@dataclass(slots=True)
class State:
    """A position: its ``grid``, and for each cell in reading order its ``candidates``."""

    grid: str
    candidates: list[list[int]]


@dataclass(slots=True)
class Step:
    """One deduction. It draws itself in a notebook.

    Attributes:
        technique: The technique's name in code, such as ``x-wing``. ``title`` is its display name.
        summary: The technique's idea, in a sentence.
        rating: On the scale of Sudoku Explainer.
        where: A sentence that says where to look, and gives nothing else away.
        text: The reasoning and the move.
        placements, eliminations: The digits that the step places, and the candidates it removes.
        houses, candidates, extras: The rows, columns, boxes and candidates that form the pattern.
            ``extras`` are candidates with a special role, such as the fins of a fish.
        chains: For a step that follows assumptions, the links of each.
        before: The position in which it is taken, if `explain` was asked for ``states``.
    """

    technique: str
    title: str
    summary: str = field(repr=False)
    rating: float
    where: str
    text: str
    placements: list[Candidate]
    eliminations: list[Candidate]
    houses: list[str] = field(repr=False)
    candidates: list[Candidate] = field(repr=False)
    extras: list[Candidate] = field(repr=False)
    chains: list[list[Link]] = field(repr=False)
    _picture: tuple[_native.Pictures, int] | None = field(repr=False, compare=False)
    before: State | None = field(default=None, repr=False)

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        # The first release pickled a step without ``before``.
        for name, value in {"before": None, **state[1]}.items():
            setattr(self, name, value)

    def _repr_svg_(self) -> str | None:
        return sized(self._picture[0][self._picture[1]], 0.75) if self._picture else None

    def _repr_html_(self) -> str:
        return (
            '<div style="display:flex;flex-wrap:wrap;gap:1em;margin-bottom:1em">'
            f'<div>{self._repr_svg_() or ""}</div><div style="flex:1 1 16em">{self._words()}</div>'
            "</div>"
        )

    def _words(self) -> str:
        words = f"<p><b>{escape(self.title)}</b> ({self.rating:.1f})</p><p>{escape(self.text)}</p>"
        for chain in self.chains:
            links = (f"<li>{escape(k.text)}{k.step._words() if k.step else ''}</li>" for k in chain)
            words += f"<ol>{''.join(links)}</ol>"
        return words


@dataclass(slots=True)
class Explanation:
    """Steps from a position, or the mistakes to put right first. It draws itself in a notebook.

    Attributes:
        status: The puzzle's status. There are steps only if it has one solution. It is ``unknown``
            if time ran out or no technique applied; the steps found until then are still valid.
        mistakes: The player's wrong entries and eliminations. If there are any, there is no step.
        steps: A hint has one, unless the game is finished.
        next: The position after the steps. Pass it to `hint` to get the following step.
    """

    status: Status
    mistakes: list[Mistake]
    steps: list[Step]
    next: Grid = field(repr=False)
    _verdict: str | None = field(repr=False, compare=False)

    def _repr_html_(self) -> str:
        notes = [self._verdict] if self._verdict else [mistake.text for mistake in self.mistakes]
        steps = "".join(step._repr_html_() for step in self.steps) or self.next._repr_svg_()
        return f"<div>{steps}{''.join(f'<p>{escape(note)}</p>' for note in notes)}</div>"


def explain(
    puzzle: Puzzle,
    *,
    use: str | Iterable[str] | None = None,
    timeout: float | None = None,
    states: bool = False,
) -> Explanation:
    """Every step to the solution, as a person would find them.

    Args:
        puzzle: As for `solve`. To include a player's progress, pass a HoDoKu line or a grid of
            pencil marks.
        use: Only these techniques, in this order: a list, or names joined with ``+``.
        timeout: In seconds.
        states: Give each step the grid and the candidates ``before`` it, as traces to train on.
    """
    return _teach(puzzle, False, use, timeout, states)


def hint(
    puzzle: Puzzle, *, use: str | Iterable[str] | None = None, timeout: float | None = None
) -> Explanation:
    """The next step, or what is wrong already. The arguments are those of `explain`.

    The step's ``where``, ``title`` and ``text`` give away more and more.
    """
    return _teach(puzzle, True, use, timeout, False)


def _teach(
    puzzle: Puzzle,
    is_hint: bool,
    use: str | Iterable[str] | None,
    timeout: float | None,
    states: bool,
) -> Explanation:
    techniques = use if use is None or isinstance(use, str) else "+".join(use)
    taught = _native.teach(puzzle, is_hint, techniques, states, timeout)
    fields, pictures = taught["fields"], taught["pictures"]
    mistakes = [Mistake(**mistake) for mistake in fields["mistakes"]]
    steps = [_step(step, (pictures, index)) for index, step in enumerate(fields["steps"])]
    return Explanation(fields["status"], mistakes, steps, taught["next"], taught["verdict"])


def _step(fields: dict[str, Any], picture: tuple[_native.Pictures, int] | None) -> Step:
    for name in ("placements", "eliminations", "candidates", "extras"):
        fields[name] = [Candidate(**candidate) for candidate in fields[name]]
    fields["chains"] = [[_link(link) for link in chain] for chain in fields["chains"]]
    if "before" in fields:
        fields["before"] = State(**fields["before"])
    return Step(**fields, _picture=picture)


def _link(fields: dict[str, Any]) -> Link:
    inner = fields.pop("step", None)
    return Link(**fields, step=_step(inner, None) if inner else None)
