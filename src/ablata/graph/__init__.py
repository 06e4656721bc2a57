"""Cards to a typed graph, and questions about it.

`assemble` makes the graph from cards and corrections, with `identity/` deciding what is one thing.
`snapshot` keeps it in the `engine/`, where `lineage`, `gaps`, `papers` and `cypher` query it.
"""
