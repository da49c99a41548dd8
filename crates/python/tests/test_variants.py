"""Every function honours a rule or refuses it by name, and nothing falls off a puzzle."""

import copy
import inspect
import io
import pickle
from collections.abc import Callable
from typing import Any
from xml.etree import ElementTree

import ninefold
import numpy as np
import pytest
from variants import DATA, EXAMPLES, MARKED_NONE, random_puzzles

LIMIT = 3000


def solutions(puzzle: Any, rules: str | None = None) -> tuple[int, str | None]:
    count = ninefold.count(puzzle, LIMIT, rules=rules).count
    return count, ninefold.solve(puzzle, rules=rules).solution


def is_proper(puzzle: Any) -> bool:
    return ninefold.solve(puzzle).status == "unique"


def is_proper_result(result: Any) -> bool:
    return bool(np.all(result.status == "unique"))


def made_to_order(make: Callable[..., Any], line: str) -> bool:
    rules, side = ninefold.Grid(line).rules, len(ninefold.Grid(line).to_numpy())
    [made] = make(1, size=side, rules=rules, seed=1)
    return is_proper(made) and ninefold.Grid(made).rules == rules


def is_tuned(line: str) -> bool:
    def solver(puzzle: ninefold.Grid, first: bool = True) -> str | None:
        return ninefold.solve(puzzle, first=first).solution

    full = f"{ninefold.solve(line).solution}+{line.partition('+')[2]}"
    tuned = ninefold.tune([line, full], solver, budget=60, ranges={"first": [False, True]}, seed=1)
    return bool(tuned.summary["best_success"] == 1)


ALL, BOXES = set(EXAMPLES), {"box"}
SHUFFLED = set(list(EXAMPLES)[: list(EXAMPLES).index("sum")])
# For each function: the rules that it takes, and whether it did right by a proper puzzle.
WALK: dict[str, tuple[set[str], Callable[[str], bool]]] = {
    "solve": (ALL, is_proper),
    "count": (ALL, lambda line: ninefold.count(line).count == 1),
    "check": (ALL, lambda line: is_proper_result(ninefold.check(line))),
    "candidates": (ALL, lambda line: is_proper_result(ninefold.candidates(line))),
    "score": (ALL, lambda line: ninefold.score(line, ninefold.solve(line).solution).is_correct),
    "score_batch": (
        ALL,
        lambda line: ninefold.score_batch([line], [ninefold.solve(line).solution]).credit[0] == 1,
    ),
    "shuffle": (SHUFFLED, lambda line: is_proper(ninefold.shuffle(line, 1))),
    "read": (ALL, lambda line: ninefold.read(line) == [line]),
    "compare": (ALL, lambda line: ninefold.compare([line], "exact", prove=True)["success"][0]),
    "tune": (ALL, is_tuned),
    "rate": (ALL, lambda line: is_proper_result(ninefold.rate(line))),
    "hint": (ALL, lambda line: is_proper(ninefold.hint(line).next)),
    "explain": (ALL, lambda line: is_proper_result(ninefold.explain(line))),
    "canonical": (BOXES, lambda line: is_proper(ninefold.canonical(line))),
    "generate": (ALL, lambda line: made_to_order(ninefold.generate, line)),
    "solve_batch": (ALL, lambda line: is_proper_result(ninefold.solve_batch([line]))),
    "count_batch": (ALL, lambda line: ninefold.count_batch([line]).count.tolist() == [1]),
    "shuffle_batch": (SHUFFLED, lambda line: is_proper(ninefold.shuffle_batch([line], 1)[0])),
    "read_batch": (ALL, lambda line: is_proper(ninefold.read_batch(line)[0])),
    "rate_batch": (ALL, lambda line: is_proper_result(ninefold.rate_batch([line]))),
    "canonical_batch": (BOXES, lambda line: is_proper(ninefold.canonical_batch([line])[0])),
    "generate_batch": (ALL, lambda line: made_to_order(ninefold.generate_batch, line)),
}


def test_the_walk_has_every_function_that_takes_or_makes_a_puzzle() -> None:
    functions = {name for name in ninefold.__all__ if inspect.isfunction(getattr(ninefold, name))}
    assert functions == {*WALK, "solvers"}
    assert not any(is_proper(line.partition("+")[0]) for line in EXAMPLES.values())


@pytest.mark.parametrize("name", WALK)
def test_a_function_honours_a_rule_or_refuses_it_by_name(name: str) -> None:
    taken, does_right = WALK[name]
    for rule, line in EXAMPLES.items():
        if rule in taken:
            assert does_right(line), rule
            continue
        with pytest.raises(ninefold.Error, match=f"the rule {rule}$") as caught:
            does_right(line)
        assert (caught.value.kind, caught.value.rule) == ("unsupported", rule)


@pytest.mark.parametrize("solver", [solver.name for solver in ninefold.solvers()])
def test_a_solver_honours_a_rule_or_refuses_it_by_name(solver: str) -> None:
    for rule, line in EXAMPLES.items():
        right = ninefold.solve(line).solution
        try:
            outcome = ninefold.solve(line, solver, 1, max_evaluations=20_000)
        except ninefold.Error as error:
            assert (error.kind, error.rule) == ("unsupported", rule)
            assert solver in ("boltzmann", "sinkhorn")
            with pytest.raises(ninefold.Error, match=f"^row 0: .*{rule}$"):
                ninefold.solve_batch([line], solver)
        else:
            assert outcome.solution == right or outcome.status == "unknown"
            assert outcome.solution or solver not in ("exact", "sat", "backtrack")


def test_counts_are_right_however_the_rules_are_given() -> None:
    for row in (DATA / "counts.tsv").read_text().splitlines()[::3]:
        line, count = row.split("\t")
        grid, _, rules = line.partition("+")
        array = np.asarray(ninefold.Grid(line).to_numpy())
        counts = [
            ninefold.count(line).count,
            ninefold.count(grid, rules=rules).count,
            ninefold.count(array, rules=rules).count,
            ninefold.count(array.tolist(), rules=rules).count,
            *ninefold.count_batch([line, line]).count,
            *ninefold.count_batch(np.stack([array, array]).astype(int), rules=rules).count,
        ]
        assert set(counts) == {int(count)}, line


@pytest.mark.parametrize("side", [3, 7, 64])
def test_the_smallest_a_prime_and_the_largest_side(side: int) -> None:
    full = (np.arange(side)[:, None] + np.arange(side)) % side + 1
    puzzle = np.where(np.eye(side, dtype=bool), 0, full)
    for solver in ("exact", "sat", "backtrack"):
        assert (ninefold.solve(puzzle, solver, rules="latin").solution.to_numpy() == full).all()
        assert (ninefold.solve_batch(puzzle[None], solver, rules="latin").solution == full).all()
    assert ninefold.check(puzzle, rules="latin", timeout=0.2).status == "unique"


def pickled(value: Any) -> Any:
    return pickle.loads(pickle.dumps(value))


def seen_by_a_function(puzzle: ninefold.Grid) -> ninefold.Grid:
    seen: list[ninefold.Grid] = []
    ninefold.compare([puzzle], {"own": seen.append}, seed=1)
    return seen[0]


ROADS: dict[str, Callable[[str, str], Any]] = {
    "Grid": lambda text, rules: str(ninefold.Grid(text, rules=rules)),
    "a pickle": lambda text, rules: pickled(ninefold.Grid(text, rules=rules)),
    "an outcome": lambda text, rules: str(pickled(ninefold.solve(text, rules=rules)).puzzle),
    "read": lambda text, rules: copy.deepcopy(ninefold.read(io.StringIO(text), rules=rules))[0],
    "compare": lambda text, rules: str(seen_by_a_function(ninefold.Grid(text, rules=rules))),
    "to_numpy": lambda text, rules: ninefold.Grid(text, rules=rules).to_numpy().copy(),
    "read_batch": lambda text, rules: pickled(ninefold.read_batch(text + "\n", rules=rules))[0],
}


def test_nothing_falls_off_a_puzzle() -> None:
    refusals, counts = set(), set()
    for text, rules in [(MARKED_NONE, ""), *random_puzzles(1, 60)]:
        right = solutions(text, rules)
        for name, road in ROADS.items():
            try:
                assert solutions(road(text, rules)) == right, (name, text, rules)
            except ninefold.Error as error:
                assert error.kind == "unsupported" and "pencil marks" in str(error)
                assert "\n" in text
                refusals.add(name)
        assert ninefold.count_batch([text], LIMIT, rules=rules).count[0] == right[0]
        assert solutions(str(ninefold.shuffle(ninefold.Grid(text, rules=rules), 5)))[0] == right[0]
        counts.add(min(right[0], 2))
    assert (refusals, counts) == ({"to_numpy", "read_batch"}, {0, 1, 2})


def test_a_solution_is_plain_text_that_remembers_its_rules() -> None:
    for rule, line in EXAMPLES.items():
        outcome = pickled(ninefold.solve(line))
        assert outcome.solution.isdigit() and outcome.solution.rules == line.partition("+")[2]
        if rule in SHUFFLED:
            shuffled = ninefold.solve(ninefold.shuffle(line, 3)).solution
            assert shuffled == ninefold.shuffle(outcome.solution, 3), rule
        assert ElementTree.fromstring(outcome._repr_html_()).findall(".//{*}text")
        solved = ninefold.solve_batch(ninefold.read_batch(line)).solution
        assert ninefold.Grid(solved[0]) == f"{outcome.solution}+{outcome.solution.rules}"


def test_an_array_holds_one_set_of_rules() -> None:
    tall = ninefold.generate_batch(4, box=(3, 2), seed=1)
    assert tall.rules == "box:3x2" and is_proper_result(ninefold.solve_batch(tall[1:]))
    assert is_proper_result(ninefold.solve_batch(list(tall)))
    assert (ninefold.solve_batch(tall, box=(2, 3)).status != "unique").any()
    assert type(tall == 0) is type(ninefold.generate_batch(1)) is np.ndarray
    assert isinstance(tall.sum(), np.integer) and (tall * (tall > 1)).rules == "box:3x2"
    mixed = [EXAMPLES["diagonal"], EXAMPLES["windoku"]]
    assert is_proper_result(ninefold.solve_batch(mixed))
    for call, place in [
        (lambda: ninefold.read_batch("\n".join(mixed)), "line 2"),
        (lambda: ninefold.shuffle_batch(mixed), "row 1"),
    ]:
        with pytest.raises(ninefold.Error, match=f"{place}: .*windoku.*diagonal"):
            call()
    with pytest.raises(ninefold.Error, match="^row 0: .*pencil marks"):
        ninefold.shuffle_batch([MARKED_NONE])


def test_a_game_keeps_its_boxes_and_its_entries() -> None:
    grid = EXAMPLES["box"][:36]
    wrong = int(ninefold.solve(EXAMPLES["box"]).solution[0]) % 6 + 1
    cells = [f"u{wrong}", *(cell.replace(".", "123456") for cell in grid[1:])]
    text = "\n".join(" ".join(cells[first : first + 6]) for first in range(0, 36, 6))
    game = str(ninefold.Grid(text, box=(3, 2)))
    assert ninefold.Grid(game).rules == "box:3x2"
    assert (1, 1, wrong) in [(m.row, m.column, m.digit) for m in ninefold.check(game).mistakes]
    with pytest.raises(ninefold.Error, match="in progress .* anti-king"):
        ninefold.Grid(text, rules="anti-king")


def test_a_function_solver_is_judged_by_the_rules_and_marks() -> None:
    def classic(puzzle: ninefold.Grid) -> str | None:
        return ninefold.solve(puzzle[:16], first=True).solution

    result = ninefold.compare([MARKED_NONE, "." * 16 + "+anti-king"], ["exact", classic])
    assert sorted(result["status"]) == ["none", "none", "unknown", "wrong"]


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: ninefold.solve("." * 16, "quantum"), "argument", "unknown solver"),
        (lambda: ninefold.count("." * 16, 0), "argument", "limit"),
        (lambda: ninefold.solve("." * 15), "unreadable", "15 characters"),
        (lambda: ninefold.solve_batch(np.full((1, 16), 5)), "unreadable", "^row 0: r1c1"),
        (lambda: ninefold.solve("." * 16, rules="diagnal"), "bad-rule", "nearest is diagonal"),
        (lambda: ninefold.read("." * 16 + "+diagnal"), "bad-rule", "line 1: .*diagonal"),
        (lambda: ninefold.count_batch(["." * 16 + "+odd:r5c1"]), "bad-rule", "^row 0: .*r5c1"),
        (lambda: ninefold.check(".Lockout~4~R1C1~R1C2"), "unsupported", "Lockout"),
        (lambda: ninefold.canonical("11" + "." * 14), "clash", "r1c2"),
        (lambda: ninefold.canonical([0] * 256), "limit", "9x9"),
    ],
)
def test_an_error_is_a_value_error_with_a_kind(
    call: Callable[[], object], kind: str, words: str
) -> None:
    with pytest.raises(ValueError, match=words) as caught:
        call()
    again = pickled(caught.value)
    assert (again.kind, again.rule, str(again)) == (kind, caught.value.rule, str(caught.value))


def test_candidates_and_broken_rules() -> None:
    found = ninefold.candidates("." * 16, rules="cage:6:r1c1r1c2+thermo:r1c1r1c2")
    assert (found.status, found.complete) == ("multiple", True)
    assert found.candidates[:3] == [[2], [4], [1, 3]] and not any(found.undecided)
    [breach] = ninefold.check("21" + "." * 14 + "+thermo:r1c1r1c2").breaches
    assert (breach.rule, breach.cells) == ("thermo", [(1, 1), (1, 2)])


def test_a_variant_is_invented_rated_and_drawn() -> None:
    [killer] = ninefold.generate(1, variant="killer", size=6, difficulty="hard", seed=1)
    assert killer.rules.startswith("cage:") and ninefold.rate(killer).grade == "hard"
    assert "<svg" in ninefold.explain(killer)._repr_html_()
    with pytest.raises(ninefold.Error, match="killer"):
        ninefold.generate(1, variant="kiler")


def test_rules_are_text() -> None:
    with pytest.raises(TypeError, match="rules must be text"):
        ninefold.solve("." * 16, rules=["latin"])


def test_pickles_of_the_first_release_keep_their_boxes() -> None:
    grid, solution = EXAMPLES["box"][:36], ninefold.solve(EXAMPLES["box"]).solution
    old = str.__new__(ninefold.Grid, grid)
    old._box = (3, 2)
    assert ninefold.solve(pickled(old)).solution == solution
    outcome = object.__new__(ninefold.Outcome)
    outcome.__setstate__((None, {"_puzzle": (grid, (3, 2))}))
    assert outcome.puzzle == EXAMPLES["box"]
