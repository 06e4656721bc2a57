"""The whole graph."""

from ablata.graph.assemble import graph_before
from ablata.schemas.graph import Graph
from ablata.store.record import Record


def export(record: Record) -> Graph:
    return graph_before(record, None)
