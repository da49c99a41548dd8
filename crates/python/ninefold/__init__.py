"""A sudoku engine: very fast solving, counting, rating, explaining and generating.

>>> import ninefold
>>> ninefold.solve("1.3..4.22.4..3.1").solution
'1234341221434321'

A puzzle is text in any format that Ninefold reads, nested lists or an array; 0 is a blank.
A variant is ``GRID+RULE+RULE``, and a function that does not support a rule raises `Error`.
The functions that end in ``_batch`` take and give NumPy arrays. `compare` runs experiments, and
`tune` searches a solver's parameters.
"""

from ._array import VariantArray
from ._batch import (
    Counts,
    Outcomes,
    Ratings,
    canonical_batch,
    count_batch,
    rate_batch,
    shuffle_batch,
    solve_batch,
)
from ._candidates import TrueCandidates, candidates
from ._catalogue import Parameter, SolverInfo, solvers
from ._check import Breach, Cell, Diagnosis, Suspect, check
from ._compare import Comparison, compare
from ._error import Error
from ._generate import generate, generate_batch
from ._grid import Grid
from ._native import VERSION as _VERSION
from ._read import Record, read, read_batch
from ._score import Score, Scores, score, score_batch
from ._single import Count, Outcome, Rating, canonical, count, rate, shuffle, solve
from ._tune import Tuned, tune
from ._tutor import Candidate, Explanation, Link, Mistake, State, Step, explain, hint

__version__: str = _VERSION

__all__ = [
    "Breach",
    "Candidate",
    "Cell",
    "Comparison",
    "Count",
    "Counts",
    "Diagnosis",
    "Error",
    "Explanation",
    "Grid",
    "Link",
    "Mistake",
    "Outcome",
    "Outcomes",
    "Parameter",
    "Rating",
    "Ratings",
    "Record",
    "Score",
    "Scores",
    "SolverInfo",
    "State",
    "Step",
    "Suspect",
    "TrueCandidates",
    "Tuned",
    "VariantArray",
    "candidates",
    "canonical",
    "canonical_batch",
    "check",
    "compare",
    "count",
    "count_batch",
    "explain",
    "generate",
    "generate_batch",
    "hint",
    "rate",
    "rate_batch",
    "read",
    "read_batch",
    "score",
    "score_batch",
    "shuffle",
    "shuffle_batch",
    "solve",
    "solve_batch",
    "solvers",
    "tune",
]
