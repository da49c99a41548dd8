"""Simulated annealing for 9x9, as a program that stays running. Its argument is the temperature."""

import math
import random
import sys

ROWS = [range(row * 9, row * 9 + 9) for row in range(9)]
COLUMNS = [range(column, 81, 9) for column in range(9)]
BOXES = [[c for c in range(81) if c // 27 * 3 + c % 9 // 3 == box] for box in range(9)]


def missing(grid: list[str], lines: list[range]) -> int:
    return sum(9 - len({grid[cell] for cell in line}) for line in lines)


def anneal(grid: list[str], temperature: float, budget: int) -> str:
    free = [[cell for cell in box if grid[cell] == "."] for box in BOXES]
    for box, cells in zip(BOXES, free):
        digits = sorted(set("123456789") - {grid[cell] for cell in box})
        for cell, digit in zip(cells, random.sample(digits, len(digits))):
            grid[cell] = digit
    pairs = [(a, b) for cells in free for a in cells for b in cells if a < b]
    cost, best, lowest, evaluations = missing(grid, ROWS + COLUMNS), "".join(grid), 999, 1
    while True:
        if cost < lowest:
            best, lowest = "".join(grid), cost
            print(f"evaluations={evaluations} cost={cost}")
        if cost == 0 or evaluations == budget or not pairs:
            return f"{best}\nevaluations={evaluations}"
        (a, b), evaluations = random.choice(pairs), evaluations + 1
        lines = [ROWS[a // 9], ROWS[b // 9], COLUMNS[a % 9], COLUMNS[b % 9]]
        before = missing(grid, lines)
        grid[a], grid[b] = grid[b], grid[a]
        rise = missing(grid, lines) - before
        if rise <= 0 or random.random() < math.exp(-rise / temperature):
            cost += rise
        else:
            grid[a], grid[b] = grid[b], grid[a]


print("ready", flush=True)
for request in sys.stdin:
    seed, timeout, budget, puzzle = request.split()
    random.seed(int(seed))
    print(anneal(list(puzzle), float(sys.argv[1]), int(budget)), "ready", sep="\n", flush=True)
