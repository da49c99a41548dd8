"""Prints how many replies `ninefold.score` judges in a second, on one thread."""

import timeit

import ninefold

THOUGHT = "In row 4, the digits 2, 5 and 7 are missing. Column 3 has a 5, so r4c3 is 2 or 7.\n"
PUZZLES = [str(puzzle) for puzzle in ninefold.generate(200, seed=1)]


def reply(puzzle: str, kind: str, length: int) -> str:
    digits = str(ninefold.solve(puzzle).solution)
    digits = digits[:-1] + str(int(digits[-1]) % 9 + 1) if kind == "wrong" else digits
    rows = "\n".join(" ".join(digits[start : start + 9]) for start in range(0, 81, 9))
    end = "I give up." if kind == "none" else f"The solution is:\n```\n{rows}\n```\nIt checks out."
    return (THOUGHT * (length // len(THOUGHT) + 1))[: length - len(end) - 1] + "\n" + end


def rate(kind: str, length: int) -> float:
    pairs = [(puzzle, reply(puzzle, kind, length)) for puzzle in PUZZLES[: 2**23 // length]]

    def work() -> list[float]:
        return [ninefold.score(*pair).credit for pair in pairs]

    return len(pairs) / min(timeit.repeat(work, number=1, repeat=15))


print("| Replies a second | Right | Wrong, with its credit | No grid |\n|---|---|---|---|")
for name, size in ("2 kB", 2**11), ("64 kB", 2**16), ("1 MiB", 2**20):
    print("|", name, *(f"| {rate(kind, size):,.0f}" for kind in ("right", "wrong", "none")), "|")
print()
