import pytest

from ablata import AblataError
from ablata.graph import cypher
from ablata.graph.engine.guard import admit


@pytest.mark.parametrize(
    "query",
    [
        "match (m:Method)-[:EXTENDS|IMPROVES*1..4]->(p) where m.name starts with 'R' "
        "return distinct p.name order by p.name desc limit 5;",
        "MATCH (m:Method) WHERE NOT EXISTS { MATCH (m)-[:HAS_GAP]->() } AND m.year IS NOT NULL "
        "RETURN count(*) AS n",
        "UNWIND [1, 2.5e3] AS x WITH * WHERE x <> 1 RETURN CASE WHEN x > 2 THEN 'a' ELSE \"b\" END AS `set`",
        "// CREATE\nRETURN 'COPY x TO \\'y\\'; DELETE' AS a /* SET */ UNION ALL RETURN 'b' AS a",
        "MATCH (m:Method) OPTIONAL MATCH (m)<-[r]-(p:Paper) "
        "WHERE any(a IN m.aliases WHERE a =~ 'a.*') RETURN r.type",
        "MATCH p = (a:Method)-[:EXTENDS* SHORTEST 1..3]->(b) RETURN p",
    ],
)
def test_reads_run(shared_workspace, query):
    assert shared_workspace.cypher(query).rows


@pytest.mark.parametrize(
    "query",
    [
        "COPY (MATCH (m:Method) RETURN m.name) TO 'out.csv'",
        "EXPORT DATABASE 'out'",
        "LOAD FROM 'in.csv' RETURN *",
        "WITH 1 AS x LOAD FROM 'in.csv' RETURN *",
        "UNWIND [1] AS x WITH * LOAD FROM 'in.csv' RETURN *",
        "WITH 1 AS contains CALL read_csv_serial('in.csv') RETURN *",
        "CALL show_tables() RETURN *",
        "INSTALL json",
        "ATTACH 'other' AS other (dbtype lbug)",
        "RETURN 1; COPY (RETURN 1) TO 'out.csv'",
        "RETURN 1 // comment\r; EXPORT DATABASE 'out'",
        "MATCH (m) DETACH DELETE m",
        "MATCH (m) WITH * CREATE (n:Method {id: 'x'})",
        "MATCH (m) sEt m.name = 'x'",
        "MATCH (m) SOME_FUTURE_CLAUSE m",
        "RETURN '\\u0027 LOAD CSV //'",
        "RETURN 'unclosed",
        "RETURN $missing",
        "  ;  ",
        "RETURN " + "(" * 99 + "1" + ")" * 99,
        "RETURN 1" + " + 1" * 9999,
    ],
)
def test_everything_else_is_refused_before_it_reaches_the_engine(query):
    with pytest.raises(AblataError):
        admit(query)


def test_the_workspace_applies_the_guard(shared_workspace, tmp_path):
    with pytest.raises(AblataError, match="cannot begin with COPY"):
        shared_workspace.cypher(f"COPY (RETURN 1) TO '{tmp_path}/out.csv'")
    assert not (tmp_path / "out.csv").exists()


def test_nodes_come_as_their_properties_and_parameters_as_data(shared_workspace):
    query = "MATCH (d:Dataset) RETURN d, $text AS text, sum(1) AS total"
    result = shared_workspace.cypher(query, {"text": "'; DELETE"})
    [[node, text, total]] = result.rows
    assert (result.columns, node["name"], text, total) == (["d", "text", "total"], "MNIST", "'; DELETE", 1)
    assert "_ID" not in node


def test_a_mistake_gets_the_engines_message(shared_workspace):
    with pytest.raises(AblataError, match="Cannot find property nmae"):
        shared_workspace.cypher("MATCH (m:Method) RETURN m.nmae")


def test_rows_and_time_are_limited(shared_workspace, monkeypatch):
    monkeypatch.setattr(cypher, "ROWS", 3)
    result = shared_workspace.cypher("UNWIND range(1, 10) AS n RETURN n")
    assert (result.rows, result.truncated) == ([[1], [2], [3]], True)
    monkeypatch.setattr(cypher, "SECONDS", 1)
    with pytest.raises(AblataError, match="stopped after 1 second"):
        shared_workspace.cypher(
            "UNWIND range(1, 99999) AS a UNWIND range(1, 99999) AS b RETURN max(a * b % 7)"
        )
