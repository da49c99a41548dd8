"""Real worker processes on this machine, of which one is killed part-way."""

import os
import signal
import threading
import time

import ninefold
import pytest
from distributed import Client, LocalCluster
from samples import without_times
from variants import EXAMPLES, MARKED_NONE, random_puzzles


@pytest.fixture(scope="module")
def client():
    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        LocalCluster(n_workers=2, processes=True, **settings) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.mark.parametrize(
    "order",
    [
        {"n": 0},
        {"n": 3000},
        {"n": 5, "rating": 5.6},
        {"n": 40, "box": (3, 2)},
        {"n": 2, "solver": "backtrack", "clues": (36, 40)},
    ],
)
def test_a_cluster_makes_the_same_puzzles(client, order):
    made = ninefold.generate(seed=2, client=client, **order)
    assert made == ninefold.generate(seed=2, **order) and len(made) == order["n"]


def test_marks_boxes_and_rules_reach_the_workers(client: Client) -> None:
    def own(puzzle: ninefold.Grid) -> str:
        outcome = ninefold.solve(puzzle, first=True)
        return outcome.solution or "none"

    puzzles = [MARKED_NONE, *(ninefold.Grid(t, rules=r) for t, r in random_puzzles(3, 20))]
    solvable = [ninefold.count(puzzle, 1).count == 1 for puzzle in puzzles]
    result = ninefold.compare(puzzles, ["exact", own], seed=1, client=client)
    for solver in ("exact", "own"):
        statuses = [s for name, s in zip(result["solver"], result["status"]) if name == solver]
        assert statuses == ["solved" if has else "none" for has in solvable]
    with pytest.raises(ninefold.Error, match="cage") as caught:
        ninefold.compare([EXAMPLES["cage"]], "sinkhorn", client=client)
    assert caught.value.kind == "unsupported"
    order = {"variant": "killer", "size": 6, "seed": 1}
    assert ninefold.generate(3, client=client, **order) == ninefold.generate(3, **order)


def test_workers_stop_when_time_is_up(client):
    with pytest.warns(RuntimeWarning, match="0 of 1"):
        ninefold.generate(clues=17, symmetry="diagonal", timeout=0.5, client=client)
    workers = list(client.nthreads())
    assert [client.submit(abs, -n, workers=[w]).result(30) for n, w in enumerate(workers)] == [0, 1]


def test_generating_survives_a_killed_worker(client):
    before = set(client.run(os.getpid).values())

    def kill_when_busy():
        while True:
            for worker, tasks in client.processing().items():
                if (
                    tasks
                    and client.run(lambda dask_worker: dask_worker.state.executed_count)[worker]
                    > done[worker]
                ):
                    os.kill(client.run(os.getpid)[worker], signal.SIGKILL)
                    return
            time.sleep(0.01)

    done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    killer = threading.Thread(target=kill_when_busy, daemon=True)
    killer.start()
    made = ninefold.generate_batch(4000, difficulty="expert", seed=3, client=client)
    assert not killer.is_alive() and len(before - set(client.run(os.getpid).values())) == 1
    assert (made == ninefold.generate_batch(4000, difficulty="expert", seed=3)).all()


def test_comparing_survives_a_killed_worker(client, tmp_path):
    puzzles, here = ninefold.generate(12, difficulty="easy", seed=1), os.getpid()
    (tmp_path / "calls").mkdir()

    def mine(puzzle, seed):
        if os.getpid() != here:
            (tmp_path / "calls" / str(seed)).touch()
            if len(os.listdir(tmp_path / "calls")) > 20 and not (tmp_path / "killed").exists():
                (tmp_path / "killed").touch()
                os.kill(os.getpid(), signal.SIGKILL)
        return ninefold.solve(puzzle).solution, seed % 1000

    client.wait_for_workers(2)
    settings = {"runs": 2, "add_clues": [0, 9], "max_evaluations": 5000, "out": tmp_path / "out"}
    arguments = puzzles, ["reseda", "boltzmann", mine]
    result = ninefold.compare(*arguments, client=client, **settings)
    assert (tmp_path / "killed").exists() and len(result["run"]) == 144
    local = ninefold.compare(
        *arguments, **{**settings, "out": tmp_path / "local"}, seed=result.seed
    )
    assert without_times(result) == without_times(local)
    traces = [
        sorted((tmp_path / out / "traces.csv").read_text().split("\n")) for out in ("out", "local")
    ]
    assert traces[0] == traces[1]
    assert ninefold.compare(*arguments, client=client, **settings) == result


def test_a_function_that_cannot_be_sent_is_named(client):
    lock = threading.Lock()
    with pytest.raises(TypeError, match="the solver mine cannot be sent"):
        ninefold.compare(ninefold.generate(), {"mine": lambda puzzle: lock}, client=client)


def test_a_cluster_tunes_and_sweeps_as_one_machine_does(client):
    def mine(puzzle, seed, x=1.5):
        return ninefold.solve(puzzle).solution, int((1 + (x - 8) ** 2) * (50 + seed % 100))

    puzzles = ninefold.generate(8, box=(3, 2), seed=1)
    settings = {"budget": 30, "seed": 1, "max_evaluations": 10**4}
    for solver in (mine, "annealing"):
        tuned = ninefold.tune(puzzles, solver, client=client, **settings)
        assert tuned.summary == ninefold.tune(puzzles, solver, **settings).summary
    swept = [
        ninefold.compare(puzzles, mine, sweep={"x": [2, 8]}, seed=1, client=own)
        for own in (client, None)
    ]
    assert without_times(swept[0]) == without_times(swept[1])
