"""Rewards, excluded puzzles and traces."""

import pickle

import ninefold
import numpy as np
import pytest

PUZZLE, RIGHT, WRONG = "1.3..4.22.4..3.1", "1234341221434321", "1234341221434311"


def test_the_final_answer_counts():
    assert ninefold.score(PUZZLE, f"{WRONG}? No: \\boxed{{{RIGHT}}}").is_correct
    score = pickle.loads(pickle.dumps(ninefold.score(PUZZLE, f"{RIGHT}? No: {WRONG}")))
    assert (score.is_correct, score.grid, score.cells_right) == (False, WRONG, 7)
    assert (score.credit, score.givens_changed, score.rules_broken) == (0.875, 0, 2)
    assert not ninefold.score(PUZZLE, RIGHT, rules="cage:7:r1c1r1c2").is_correct


@pytest.mark.parametrize("reply", [None, 7, b"\xff", "\ud800", [], {}, [{"content": None}]])
def test_no_reply_raises(reply):
    assert ninefold.score(PUZZLE, reply).credit == 0


def test_a_batch_agrees_with_single_calls():
    replies = [RIGHT, WRONG, "no idea", [{"role": "assistant", "content": RIGHT}]]
    for puzzles in [PUZZLE] * 4, np.array([ninefold.Grid(PUZZLE).to_numpy()] * 4):
        scores = ninefold.score_batch(puzzles, replies)
        assert scores.credit.tolist() == [ninefold.score(PUZZLE, own).credit for own in replies]
        assert scores.is_correct.tolist() == [True, False, False, True]
        assert scores.grid == [RIGHT, WRONG, None, RIGHT]
    with pytest.raises(ninefold.Error, match="1 puzzles, but 2 replies"):
        ninefold.score_batch([PUZZLE], [RIGHT, WRONG])


def test_excluded_puzzles_and_their_solutions_do_not_come_again(tmp_path):
    old = ninefold.generate(20, clues=36, seed=1)
    (tmp_path / "old.txt").write_text("\n".join(old))
    for exclude in old, ninefold.generate_batch(20, clues=36, seed=1), tmp_path / "old.txt":
        new = ninefold.generate(20, clues=37, seed=1, exclude=exclude)
        assert len({ninefold.solve(puzzle).solution for puzzle in old + new}) == 40


def test_steps_have_their_states_on_request():
    assert ninefold.explain(PUZZLE).steps[0].before is None
    before = ninefold.explain(PUZZLE, states=True).steps[0].before
    assert (before.grid, before.candidates[:2]) == (PUZZLE, [[], [2]])
