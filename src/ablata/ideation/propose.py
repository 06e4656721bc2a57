"""From a topic to proposals: find its methods, search once for each taste, choose, and write up."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random

from ablata.graph.assemble import graph_before
from ablata.ideation.concerns import concerns
from ablata.ideation.criteria import judge, worth
from ablata.ideation.drafts import Base, Draft, State, next_drafts
from ablata.ideation.edits import Edit, suggest_edits
from ablata.ideation.landscape import survey
from ablata.ideation.search import Tree, search
from ablata.ideation.shortlist import shortlist
from ablata.ideation.similarity import Embedder, load_embedder
from ablata.ideation.tastes import Taste, load_tastes
from ablata.ideation.topic import relevant_methods
from ablata.ideation.wording import write_up
from ablata.render.terminal.quotes import count
from ablata.runtime.progress import track
from ablata.runtime.settings import Settings
from ablata.schemas.errors import AblataError
from ablata.schemas.graph import Graph
from ablata.schemas.idea import Idea, Proposals, Search, TreeNode
from ablata.store.record import Record
from ablata.store.searches import latest_search, save_search

EVALUATIONS_PER_TASTE = 400
MAX_TOP = 50
MAX_TOPIC_CHARACTERS = 2000


def propose(
    record: Record,
    settings: Settings,
    topic: str,
    *,
    before: int | None,
    top: int,
    seed: int,
    tastes: Sequence[str],
) -> Proposals:
    topic = " ".join(topic.split())
    if not 0 < len(topic) <= MAX_TOPIC_CHARACTERS:
        raise AblataError(
            f"A topic needs from 1 to {MAX_TOPIC_CHARACTERS} characters.",
            'Give it in a few words, such as "memory-efficient optimisers".',
        )
    if not 1 <= top <= MAX_TOP:
        raise AblataError(f"Cannot show {top} ideas.", f"Ask for 1 to {MAX_TOP}.")
    chosen_tastes = load_tastes(tastes)
    graph = graph_before(record, before)
    if not graph.nodes:
        raise AblataError(
            f"The workspace has no papers{f' from before {before}' if before else ''}.",
            "Add some with `ablata add FOLDER`" + (", or give a later year." if before else "."),
        )
    embedder = load_embedder(record, settings)
    request = Proposals(topic=topic, before=before, seed=seed, embedder=embedder.name)
    result = explore(graph, request, chosen_tastes, embedder, top)
    if result.proposals.ideas:
        save_search(record, result)
    return result.proposals


def latest_proposals(record: Record) -> Proposals:
    if proposals := latest_search(record):
        return proposals
    raise AblataError("There are no proposals yet.", "Search for some with `ablata ideate TOPIC`.")


def explore(graph: Graph, request: Proposals, tastes: list[Taste], embedder: Embedder, top: int) -> Search:
    methods = survey(graph)
    near = [
        Base(*each, concerns(request.topic))
        for each in relevant_methods(request.topic, methods, embedder).items()
    ]
    options = {}
    with track("Matching gaps with parts", len(near)) as advance:
        for base in near:
            options[base] = suggest_edits(base.method, methods, embedder)
            advance()
    trees = {taste.name: grow(options, taste, embedder, request.seed) for taste in tastes}
    ideas = best_ideas(trees, top)
    message = None if ideas else why_none(request.topic, near, len(methods))
    return Search(
        proposals=request.model_copy(update={"ideas": ideas, "message": message}),
        trees={name: flatten(tree) for name, tree in trees.items()},
    )


def grow(options: Mapping[Base, list[Edit]], taste: Taste, embedder: Embedder, seed: int) -> Tree[State]:
    def evaluate(state: State) -> float | None:
        return worth(state, judge(state), taste) if state and state.edits else None

    proposer = partial(next_drafts, options=options, taste=taste, embedder=embedder)
    # Each taste has its own generator, so that it finds the same alone as with the others.
    return search(None, proposer, evaluate, Random(f"{seed} {taste.name}"), EVALUATIONS_PER_TASTE)


def best_ideas(trees: Mapping[str, Tree[State]], top: int) -> list[Idea]:
    rankings: dict[str, dict[Draft, float]] = {
        name: {state: node.value for state, node in tree.items() if state and node.value}
        for name, tree in trees.items()
    }
    favourites = {name: shortlist({name: ranking}, top) for name, ranking in rankings.items()}
    ideas = []
    for draft, taste in shortlist(rankings, top).items():
        others = [name for name in favourites if name != taste and draft in favourites[name]]
        ideas.append(write_up(draft, [taste, *others], rankings[taste][draft], judge(draft)))
    return sorted(ideas, key=lambda idea: -idea.score)


def why_none(topic: str, near: list[Base], methods: int) -> str:
    if not near:
        return (
            f"This corpus does not cover {topic!r}: none of its {count(methods, 'method')} comes close. "
            "Add papers on it with `ablata add` or `ablata discover`."
        )
    return (
        f"The nearest method to {topic!r} is {near[0].method.name}, but no part of another method here fits "
        "an open gap near it. Add related papers with `ablata add` or `ablata discover`."
    )


def flatten(tree: Tree[State]) -> list[TreeNode]:
    position = {state: index for index, state in enumerate(tree)}
    return [
        TreeNode(
            state=str(state or ""),
            value=node.value,
            visits=node.visits,
            children=[position[child] for child in node.children],
        )
        for state, node in tree.items()
    ]
