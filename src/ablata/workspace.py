"""The facade that the command line and notebooks call.

Each method imports its part when it is called: together they take many seconds to load.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from ablata.runtime.settings import load_settings
from ablata.store.record import Record

if TYPE_CHECKING:
    from ablata.audit.results import TableOptions
    from ablata.schemas.answers import Gaps, Lineage, Papers, Rows
    from ablata.schemas.card import Card
    from ablata.schemas.correction import Correction, Corrections
    from ablata.schemas.discovery import Discovery
    from ablata.schemas.graph import Graph
    from ablata.schemas.health import Health
    from ablata.schemas.idea import Proposals
    from ablata.schemas.paper import AddResult
    from ablata.schemas.study import StudyCheck, StudyDraft
    from ablata.schemas.verdict import StudyResult


class Workspace:
    """A folder of papers, proposals and studies. Keywords override the settings of `ablata.toml`."""

    def __init__(self, path: str | Path | None = None, **settings: Any) -> None:
        self._settings = load_settings(workspace=path, **settings)
        self.path = self._settings.workspace

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    @cached_property
    def _record(self) -> Record:
        return Record(self.path)

    # Read

    def add(self, *sources: str | Path, password: str | None = None) -> AddResult:
        """Read files, folders, arXiv ids, DOIs and URLs, and bring the graph up to date."""
        from ablata.graph.snapshot import refresh
        from ablata.ingest.add import add

        result = add(self._record, self._settings, [str(source) for source in sources], password=password)
        refresh(self._record)
        return result

    def discover(self, topic: str, *, papers: int = 20, requests: int = 60) -> Discovery:
        """Search Semantic Scholar, follow references and citations, and add the open-access PDFs."""
        from ablata.graph.snapshot import refresh
        from ablata.ingest.discover import discover

        result = discover(self._record, self._settings, topic, papers=papers, requests=requests)
        refresh(self._record)
        return result

    def papers(self) -> Papers:
        """The papers that were read."""
        from ablata.graph.papers import papers

        return papers(self._record)

    def card(self, paper: str) -> Card:
        """What a paper says, with quotes. Name it by file, title, method or id."""
        from ablata.graph.papers import card

        return card(self._record, paper)

    def remove(self, paper: str) -> Papers:
        """Take a paper out, with everything that only it stated. Returns what was removed."""
        from ablata.graph.papers import remove

        return remove(self._record, paper)

    # Explore

    def lineage(self, method: str, *, depth: int = 4) -> Lineage:
        """A method's ancestors and descendants, each link with its quote."""
        from ablata.graph.lineage import lineage

        return lineage(self._record, method, depth=depth)

    def gaps(self, topic: str | None = None, *, top: int = 10, status: str = "open") -> Gaps:
        """Stated limitations, weaknesses and future work, best first. `status` can be addressed or all."""
        from ablata.graph.gaps import gaps

        return gaps(self._record, topic, top=top, status=status)

    def cypher(self, query: str, parameters: Mapping[str, Any] | None = None) -> Rows:
        """Run one Cypher statement that only reads."""
        from ablata.graph.cypher import cypher

        return cypher(self._record, query, parameters or {})

    def export(self) -> Graph:
        """The whole graph."""
        from ablata.graph.export import export

        return export(self._record)

    def correct(self, correction: Correction | Mapping[str, Any]) -> Corrections:
        """Merge, split or rename methods, or add or reject a link. Corrections survive re-reading."""
        from ablata.graph.corrections import correct

        return correct(self._record, correction)

    def corrections(self, *, undo: int | None = None) -> Corrections:
        """The corrections in force, after taking back number `undo`."""
        from ablata.graph.corrections import corrections

        return corrections(self._record, undo=undo)

    # Propose

    def ideate(
        self,
        topic: str,
        *,
        before: int | None = None,
        top: int = 5,
        seed: int = 0,
        tastes: Sequence[str] = (),
    ) -> Proposals:
        """Search from documented gaps for ideas. Nothing published in `before` or later has influence."""
        from ablata.ideation.propose import propose

        return propose(self._record, self._settings, topic, before=before, top=top, seed=seed, tastes=tastes)

    def ideas(self) -> Proposals:
        """The proposals of the latest search."""
        from ablata.ideation.propose import latest_proposals

        return latest_proposals(self._record)

    # Attribute

    def init_study(self, script: str | Path, *, out: str | Path | None = None) -> StudyDraft:
        """Draft a study file from a training script's flags."""
        from ablata.validation.draft import draft_study

        return draft_study(Path(script), Path(out) if out else None)

    def check_study(self, file: str | Path) -> StudyCheck:
        """Try a study cheaply, and estimate its cost."""
        from ablata.validation.check import check_study

        return check_study(self._record, self._settings, Path(file))

    def run_study(self, file: str | Path, *, interactions: bool = False) -> StudyResult:
        """Run ablations until every component has a verdict or the budget is spent. Resumes by itself."""
        from ablata.validation.run import run_study

        return run_study(self._record, self._settings, Path(file), interactions=interactions)

    def import_runs(
        self, file: str | Path, table: str | Path, **options: Unpack[TableOptions]
    ) -> StudyResult:
        """Count the runs in a table as evidence of a study."""
        from ablata.audit.results import read_runs
        from ablata.validation.imports import import_runs

        return import_runs(
            self._record,
            Path(file),
            Path(table),
            lambda study_options: read_runs(Path(table), **{**study_options, **options}),
        )

    def audit_results(self, table: str | Path, **options: Unpack[TableOptions]) -> StudyResult:
        """Verdicts from a table of finished runs."""
        from ablata.audit.results import audit_results

        return audit_results(Path(table), **options)

    # Other

    def doctor(self) -> Health:
        """Check the workspace, the settings and the optional programs."""
        from ablata.doctor import examine

        return examine(self._settings)

    def report(self, out: str | Path, *, method: str | None = None) -> Path:
        """Write one self-contained HTML page: a lineage, the latest proposals, and the studies."""
        from ablata.graph.lineage import central_method
        from ablata.render.report import write_report
        from ablata.store.searches import latest_search
        from ablata.store.studies import load_results

        method = method or central_method(self._record)
        return write_report(
            Path(out),
            lineage=self.lineage(method) if method else None,
            proposals=latest_search(self._record),
            studies=load_results(self._record),
        )
