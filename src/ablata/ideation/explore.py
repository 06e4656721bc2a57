"""From a graph and a topic to ideas: gather the edits, search once for each taste, choose, write up."""

from collections.abc import Mapping
from functools import partial
from random import Random

from ablata.ideation.criteria import judge, worth
from ablata.ideation.drafts import Draft, Space, State
from ablata.ideation.edits import suggest_edits
from ablata.ideation.landscape import Method, survey
from ablata.ideation.search import Tree, search
from ablata.ideation.shortlist import shortlist
from ablata.ideation.similarity import Embedder
from ablata.ideation.tastes import Taste
from ablata.ideation.topic import Topic, locate
from ablata.ideation.wording import write_up
from ablata.runtime.progress import track
from ablata.schemas.graph import Graph
from ablata.schemas.idea import Idea, Proposals, Search, TreeNode

EVALUATIONS_PER_TASTE = 400
FAVOURITES = 3


def explore(graph: Graph, request: Proposals, tastes: list[Taste], embedder: Embedder, top: int) -> Search:
    space = gather(request.topic, survey(graph), embedder)
    trees = {taste.name: grow(space, taste, request.seed) for taste in tastes}
    ideas = best_ideas(trees, space.topic, top)
    message = None if len(ideas) == top else why_no_more(space.topic, len(ideas))
    return Search(
        proposals=request.model_copy(update={"ideas": ideas, "message": message}),
        trees={name: flatten(tree) for name, tree in trees.items()},
    )


def gather(text: str, methods: list[Method], embedder: Embedder) -> Space:
    topic = locate(text, methods, embedder)
    edits = {}
    with track("Matching gaps with parts", len(topic.bases)) as advance:
        for base in topic.bases:
            edits[base] = [e for e in suggest_edits(base, methods, embedder) if topic.admits(base, e)]
            advance()
    return Space(topic, edits, embedder)


def grow(space: Space, taste: Taste, seed: int) -> Tree[State]:
    def evaluate(state: State) -> float | None:
        return worth(state, taste) * state.relevance(space.topic) if state and state.edits else None

    # Each taste has its own generator, so that it finds the same alone as with the others.
    random = Random(f"{seed} {taste.name}")
    return search(None, partial(space.steps, taste=taste), evaluate, random, EVALUATIONS_PER_TASTE)


def best_ideas(trees: Mapping[str, Tree[State]], topic: Topic, top: int) -> list[Idea]:
    rankings: dict[str, dict[Draft, float]] = {
        name: {state: node.value for state, node in tree.items() if state and node.value}
        for name, tree in trees.items()
    }
    favourites = {name: shortlist({name: ranking}, FAVOURITES) for name, ranking in rankings.items()}
    ideas = []
    for draft, choice in shortlist(rankings, top).items():
        others = [name for name in trees if name != choice.taste and draft in favourites[name]]
        relevance = draft.relevance(topic)
        ideas.append(write_up(draft, [choice.taste, *others], choice.score, relevance, judge(draft)))
    return sorted(ideas, key=lambda idea: -idea.score)


def why_no_more(topic: Topic, found: int) -> str:
    if found:
        cause = "No other part in this corpus fits a gap near the topic."
    elif topic.bases:
        cause = (
            f"The nearest method to “{topic.text}” is {topic.bases[0].name}, but no part of another method "
            "here fits an open gap near it."
        )
    else:
        cause = f"This corpus does not cover “{topic.text}”: no method in it comes close."
    return f"{cause} Add papers on the topic with `ablata add` or `ablata discover`."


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
