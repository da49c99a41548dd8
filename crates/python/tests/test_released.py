"""The released names, parameters and fields. Additions pass; removals and changes fail."""

import inspect
from inspect import Parameter

import ninefold
import pytest


class Released:
    """The functions' signatures at the release."""

    @staticmethod
    def canonical(puzzle): ...

    @staticmethod
    def canonical_batch(puzzles, *, threads=None, box=None): ...

    @staticmethod
    def compare(
        puzzles=None,
        solvers=(),
        *,
        runs=None,
        seed=None,
        timeout=None,
        max_evaluations=None,
        sweep=None,
        external=None,
        prove=None,
        sample=None,
        add_clues=None,
        traces=None,
        generate=None,
        size=None,
        parallel=None,
        title=None,
        out=None,
        threads=None,
        client=None,
    ): ...

    @staticmethod
    def count(puzzle, limit=1000000, *, timeout=None, threads=None): ...

    @staticmethod
    def count_batch(puzzles, limit=1000000, *, timeout=None, threads=None, box=None): ...

    @staticmethod
    def explain(puzzle, *, use=None, timeout=None): ...

    @staticmethod
    def generate(
        n=1, *, seed=None, timeout=None, max_evaluations=None, threads=None, client=None, **order
    ): ...

    @staticmethod
    def generate_batch(
        n, *, seed=None, timeout=None, max_evaluations=None, threads=None, client=None, **order
    ): ...

    @staticmethod
    def hint(puzzle, *, use=None, timeout=None): ...

    @staticmethod
    def rate(puzzle, *, ceiling=None, timeout=None): ...

    @staticmethod
    def rate_batch(puzzles, *, ceiling=None, timeout=None, threads=None, box=None): ...

    @staticmethod
    def read(source, *, column=None, box=None): ...

    @staticmethod
    def read_batch(source, *, column=None, box=None): ...

    @staticmethod
    def shuffle(puzzle, seed=None): ...

    @staticmethod
    def shuffle_batch(puzzles, seed=None, *, threads=None, box=None): ...

    @staticmethod
    def solve(
        puzzle,
        solver="exact",
        seed=None,
        timeout=None,
        *,
        first=False,
        max_evaluations=None,
        threads=None,
    ): ...

    @staticmethod
    def solve_batch(
        puzzles,
        solver="exact",
        seed=None,
        timeout=None,
        *,
        first=False,
        max_evaluations=None,
        threads=None,
        box=None,
    ): ...

    @staticmethod
    def solvers(): ...


# The keywords that `generate` and `generate_batch` take, each with a value that suits a 4x4.
GENERATE_KEYWORDS = {
    "size": 4,
    "box": (2, 2),
    "difficulty": "easy",
    "rating": (1.0, 2.0),
    "technique": "hidden-single",
    "clues": 6,
    "symmetry": "mirror",
    "pattern": "xxx.xx.xx.xx.xxx",
    "minimal": True,
    "solver": "backtrack",
    "method": "dig",
    "agreement": 2,
}

# Each class's base, its fields in the order in which its constructor takes them, and its methods.
CLASSES = {
    "Candidate": (tuple, "row column digit", ""),
    "Comparison": (dict, "conclusion summary html seed", "_repr_html_"),
    "Count": (object, "status count complete", "__int__"),
    "Counts": (object, "status count complete", ""),
    "Explanation": (object, "status mistakes steps next", "_repr_html_"),
    "Grid": (str, "", "to_numpy _repr_svg_"),
    "Link": (object, "row column digit holds causes text step", ""),
    "Mistake": (object, "kind row column digit text", ""),
    "Outcome": (
        object,
        "status solution solutions best_grid evaluations iterations restarts seed",
        "_repr_html_",
    ),
    "Outcomes": (object, "status solution evaluations seed", ""),
    "Parameter": (object, "name default range help", ""),
    "Rating": (object, "status er ep ed grade lower_bound techniques", "human_seconds"),
    "Ratings": (object, "status grade er ep ed lower_bound", ""),
    "Record": (ninefold.Grid, "line label columns solution", ""),
    "SolverInfo": (object, "name summary parameters", ""),
    "Step": (
        object,
        "technique title summary rating where text placements eliminations houses candidates extras chains",
        "_repr_svg_ _repr_html_",
    ),
}
FUNCTIONS = [name for name in vars(Released) if not name.startswith("_")]


def test_the_released_names_are_exported() -> None:
    assert {*FUNCTIONS, *CLASSES} - {*ninefold.__all__} == set()
    assert isinstance(ninefold.__version__, str)


def assert_accepts_released_calls(now: inspect.Signature, released: inspect.Signature) -> None:
    for place, (name, old) in enumerate(released.parameters.items()):
        if old.kind is Parameter.VAR_KEYWORD:
            continue  # The test of `GENERATE_KEYWORDS` covers these.
        new = now.parameters[name]
        assert new.kind in (old.kind, Parameter.POSITIONAL_OR_KEYWORD), name
        assert old.default is Parameter.empty or new.default == old.default, name
        assert old.kind is Parameter.KEYWORD_ONLY or list(now.parameters)[place] == name
    # No new parameter is required.
    now.bind(
        **{
            n: None
            for n, p in released.parameters.items()
            if p.default is Parameter.empty and p.kind is not Parameter.VAR_KEYWORD
        }
    )


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_keeps_its_parameters(name: str) -> None:
    now, released = (inspect.signature(getattr(owner, name)) for owner in (ninefold, Released))
    assert_accepts_released_calls(now, released)


def test_a_grid_keeps_its_parameters() -> None:
    released = inspect.signature(lambda cls, puzzle, box=None: None)
    assert_accepts_released_calls(inspect.signature(ninefold.Grid.__new__), released)


@pytest.mark.parametrize("keyword", GENERATE_KEYWORDS)
def test_generate_keeps_its_keywords(keyword: str) -> None:
    keywords = {"size": 4, "seed": 1, keyword: GENERATE_KEYWORDS[keyword]}
    if keyword in ("method", "agreement"):
        keywords["solver"] = "backtrack"
    assert len(ninefold.generate(**keywords)) == len(ninefold.generate_batch(1, **keywords)) == 1


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_keeps_its_fields_and_methods(name: str) -> None:
    now, (base, fields, methods) = getattr(ninefold, name), CLASSES[name]
    assert issubclass(now, base)
    declared = {field for owner in now.__mro__ for field in inspect.get_annotations(owner)}
    assert [n for n in f"{fields} {methods}".split() if n not in declared | {*dir(now)}] == []
    if base in (object, tuple):
        assert list(now.__match_args__[: len(fields.split())]) == fields.split()
    if base is tuple:
        assert len(now._fields) == len(fields.split()), "callers unpack it"
