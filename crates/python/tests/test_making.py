import gzip
import io
import pickle
import subprocess
import sys

import ninefold
import numpy as np
import pytest
from samples import EASY, HARD, SOLVED, digits


def test_puzzles_are_those_of_the_command(command):
    made = ninefold.generate(
        5, difficulty="hard", symmetry="mirror", clues=(None, np.int8(30)), seed=9
    )
    order = ["--difficulty", "hard", "--symmetry", "mirror", "--clues", "..30", "--seed", 9]
    assert made == [record["puzzle"] for record in command("generate", "-n", 5, *order)]
    assert ninefold.rate(ninefold.generate(rating=4.2)[0]).er == 4.2
    assert ninefold.generate(3) != ninefold.generate(3)


@pytest.mark.parametrize(
    ("order", "error", "words"),
    [
        ({"n": -1}, ValueError, "n must be"),
        ({"clues": 16}, ValueError, "17 clues"),
        ({"clues": -3}, ValueError, "clues"),
        ({"rating": float("nan")}, ValueError, "rating"),
        ({"rating": (5, 4)}, ValueError, "rating"),
        ({"rating": (1, 2, 3)}, ValueError, "rating"),
        ({"size": 7}, ValueError, "7x7"),
        ({"size": 9, "box": (2, 3)}, ValueError, "6x6"),
        ({"difficulty": "evil"}, ValueError, "the grades"),
        ({"difficulty": object()}, TypeError, "difficulty"),
        ({"dificulty": "easy"}, TypeError, "an order has"),
        ({"client": "tcp"}, TypeError, "Dask"),
    ],
)
def test_a_bad_order_is_refused(order, error, words):
    with pytest.raises(error, match=words):
        ninefold.generate(**order)


def test_a_timeout_warns_and_keeps_what_is_made():
    with pytest.warns(RuntimeWarning, match="out of time"):
        made = ninefold.generate(10**7, seed=1, timeout=0.3)
    assert made == ninefold.generate(len(made), seed=1)


def test_reading_keeps_what_stands_beside_a_puzzle(tmp_path):
    text = f"id,puzzle,solution\n7,{HARD},{SOLVED}\n8,{EASY},\n"
    path = tmp_path / "set.csv.gz"
    path.write_bytes(gzip.compress(text.encode("utf-16")))
    for source in (path, str(path), text, io.StringIO(text), io.BytesIO(text.encode())):
        first, second = pickle.loads(pickle.dumps(ninefold.read(source)))
        assert (first, first.line, first.columns["id"], first.solution) == (HARD, 2, "7", SOLVED)
        assert (second, second.solution) == (EASY, None)
    assert ninefold.read_batch(path).tolist() == [digits(HARD), digits(EASY)]
    assert ninefold.read_batch(text.split("\n8")[0], column="solution").tolist() == [digits(SOLVED)]
    assert ninefold.read(EASY) == [EASY]
    assert ninefold.read_batch(str(digits(EASY))).tolist() == [digits(EASY)]


def test_reading_names_its_faults(tmp_path):
    path = tmp_path / "set.txt"
    with pytest.raises(FileNotFoundError):
        ninefold.read(str(path))
    path.write_text(f"{EASY}\n{EASY[1:]}\n")
    for call in (ninefold.read, ninefold.read_batch):
        with pytest.raises(ValueError, match=r"set\.txt, line 2: 80 characters"):
            call(path)
    with pytest.raises(ValueError, match="line 2: it is 4x4"):
        ninefold.read_batch(f"{EASY}\n1.3..4.22.4..3.1\n")
    with pytest.warns(UserWarning, match="line 1"):
        ninefold.read(f"My best puzzles\n{EASY}\n")
    with pytest.warns(UserWarning, match="no puzzle"):
        assert ninefold.read_batch(io.BytesIO()).shape == (0, 81)

    class Failing(io.RawIOBase):
        def read(self, size):
            return b"" if size == 0 else 1 / 0

    with pytest.raises(ZeroDivisionError):
        ninefold.read(Failing())


def test_marks_that_limit_a_puzzle_survive_reading():
    text = "\n".join(
        " ".join(
            "16" if cell == 0 else HARD[cell].replace(".", "123456789")
            for cell in range(row, row + 9)
        )
        for row in range(0, 81, 9)
    )
    counts = [ninefold.count(p).count for p in (text, ninefold.Grid(text), *ninefold.read(text))]
    assert len(set(counts)) == 1 and counts[0] < ninefold.count("." + HARD[1:]).count


def test_forked_processes_draw_seeds_of_their_own():
    script = "import ninefold, os; ninefold.generate(); os.fork(); print(ninefold.generate())"
    lines = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert len(set(lines)) == 2
