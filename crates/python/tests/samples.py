EASY = ".1.7.89..38.........9..56...9..7.....31....2....45..8..5..6249.673.49.51.4......3"
HARD = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
SOLVED = "162857493534129678789643521475312986913586742628794135356478219241935867897261354"
IMPOSSIBLE = "12" + HARD[2:]
CLASHING = "11" + HARD[2:]
AMBIGUOUS = "." + HARD[1:]


def digits(text):
    return [int(symbol) for symbol in text.replace(".", "0")]


def rows(text):
    return [digits(text)[start : start + 9] for start in range(0, 81, 9)]


def without_times(result):
    return {name: result[name] for name in result.keys() - {"seconds", "repeats"}}
