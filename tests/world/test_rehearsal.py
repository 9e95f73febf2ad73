from tests.world.busy import in_new_process


def test_nothing_compiles_in_a_prepared_terrarium():
    code = """
from numba.core.dispatcher import Dispatcher

world = w.load_scenario("terrarium")
world.prepare()
usual = Dispatcher.compile
Dispatcher.compile = lambda kernel, types: print(kernel.__name__) or usual(kernel, types)
world.run(ticks=300)
for name in world.names:
    world.why_not("creature", senses=name)
"""
    assert in_new_process(code) == []
