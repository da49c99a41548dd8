"""Prints the seconds of one kind of call on a file's puzzles, as `bindings.rs` times it in Rust."""

import gc
import sys
import timeit

import ninefold

call, threads, repeats, path = sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4]
if call in ("uint8", "int64"):
    array = ninefold.read_batch(path).astype(call)

    def work() -> None:
        ninefold.solve_batch(array, threads=threads)

else:
    function, texts = getattr(ninefold, call), [str(puzzle) for puzzle in ninefold.read(path)]

    def work() -> None:
        for text in texts:
            function(text)


print(min(timeit.repeat(work, gc.enable, number=1, repeat=repeats)))
