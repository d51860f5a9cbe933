"""FFmpeg's filters, which work on frames without holding Python's lock."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from av.filter import Graph
from av.filter.context import FilterContext
from av.frame import Frame


@contextmanager
def filter_graph() -> Iterator[Graph]:
    graph = Graph()
    graph.threads = 1  # The encoder has the other cores.
    try:
        yield graph
    finally:
        # A graph and its filters refer to each other, so its frames would pile up until Python next looked for cycles.
        for held in gc.get_referents(graph):
            if isinstance(held, dict | list):
                held.clear()


def chain(graph: Graph, *steps: str | FilterContext) -> list[FilterContext]:
    """Links filters in a row. A new one is written as FFmpeg does: `name=arguments`."""
    filters = [graph.add(*step.split("=", 1)) if isinstance(step, str) else step for step in steps]
    graph.link_nodes(*filters)
    return filters


def ready(sink: FilterContext) -> Iterator[Frame]:
    with suppress(BlockingIOError, EOFError):
        while True:
            yield sink.pull()
