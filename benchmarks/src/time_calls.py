"""Prints the seconds of one kind of call on a file's puzzles, as `python.rs` times it in Rust."""

import gc
import sys
import timeit

import ninefold

call, threads, path = sys.argv[1], int(sys.argv[2]), sys.argv[3]
if call in ("uint8", "int64"):
    array = ninefold.read_batch(path).astype(call)

    def work() -> None:
        ninefold.solve_batch(array, threads=threads)

else:
    function, texts = getattr(ninefold, call), [str(puzzle) for puzzle in ninefold.read(path)]
    texts = texts[:2000] if call == "rate" else texts

    def work() -> None:
        for text in texts:
            function(text)


print(min(timeit.repeat(work, gc.enable, number=1, repeat=5)))
