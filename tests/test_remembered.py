import threading
from concurrent.futures import ThreadPoolExecutor

from fuzz.remembered import remembered


def test_two_instances_compute_at_once_and_each_only_once():
    both_inside = threading.Barrier(2)

    class Slow:
        @remembered
        def turn(self):
            return both_inside.wait(timeout=30)

    instances = [Slow(), Slow()]
    with ThreadPoolExecutor(2) as threads:
        turns = list(threads.map(lambda each: each.turn, instances))
    assert sorted(turns) == [0, 1]
    assert [each.turn for each in instances] == turns
