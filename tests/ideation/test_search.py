from itertools import combinations
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from ablata.ideation.search import gumbel_order, search


def subsets_of(items, largest):
    def propose(state):
        return {state | {item}: 1.0 for item in range(items) if item not in state and len(state) < largest}

    return propose


@given(st.integers(0, 6), st.integers(1, 4), st.integers(0, 80), st.integers())
def test_each_state_is_evaluated_once_within_the_budget(items, largest, budget, seed):
    evaluated = []

    def evaluate(state):
        evaluated.append(state)
        return sum(state) / 20

    tree = search(frozenset(), subsets_of(items, largest), evaluate, Random(seed), budget)

    states = sum(len(list(combinations(range(items), size))) for size in range(1, largest + 1))
    assert len(evaluated) == len(set(evaluated)) == min(budget, states)
    assert tree[frozenset()].visits == len(evaluated)


def test_transpositions_share_a_node():
    tree = search(frozenset(), subsets_of(2, 2), lambda state: 0.5, Random(0), 10)
    assert tree[frozenset({0})].children == tree[frozenset({1})].children == [frozenset({0, 1})]
    assert len(tree) == 4


def test_the_root_widens_with_its_visits():
    def width(budget):
        tree = search(frozenset(), subsets_of(200, 3), lambda state: 0.5, Random(0), budget)
        return len(tree[frozenset()].children)

    assert (width(16), width(100), width(400)) == (6, 15, 30)


def test_steps_towards_an_answer_cost_no_budget():
    tree = search(frozenset(), subsets_of(9, 2), lambda s: 0.5 if len(s) == 2 else None, Random(0), 7)
    assert sum(node.value is not None for node in tree.values()) == 7


def test_it_climbs_higher_than_a_search_that_cannot_see_the_values():
    def value(state):
        return len(state & set(range(6))) / 6

    def best(evaluate, seed):
        return max(map(value, search(frozenset(), subsets_of(24, 6), evaluate, Random(seed), 300)))

    guided = sum(best(value, seed) for seed in range(10))
    blind = sum(best(lambda state: 0.5, seed) for seed in range(10))
    assert guided > 1.3 * blind


def test_the_seed_decides_the_tree():
    def grown(seed):
        return search(frozenset(), subsets_of(12, 3), lambda state: sum(state) / 40, Random(seed), 50)

    assert grown(1) == grown(1) != grown(2)


def test_children_are_drawn_in_proportion_to_their_priors():
    random = Random(0)
    first = [gumbel_order({"likely": 3.0, "unlikely": 1.0}, random).pop() for _ in range(2000)]
    assert 0.72 < first.count("likely") / 2000 < 0.78
