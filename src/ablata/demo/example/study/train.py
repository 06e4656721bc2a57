"""Trains a small network on scikit-learn's digits with an optimiser put together from the sample notes."""

import argparse
import json
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

STEPS, BATCH, HIDDEN, TRAINING_IMAGES = 300, 64, 32, 1000
LEARNING_RATE, BETA1, BETA2 = 0.01, 0.9, 0.999


def load_digits() -> tuple[Array, Array]:
    # Importing scikit-learn would take ten times as long as the training, so read its file directly.
    package = find_spec("sklearn")
    assert package and package.origin, "scikit-learn is not installed"
    table = np.loadtxt(Path(package.origin).parent / "datasets/data/digits.csv.gz", delimiter=",")
    table = np.random.default_rng(0).permutation(table)
    return table[:, :-1] / 16, np.eye(10)[table[:, -1].astype(int)]


def forward(weights: list[Array], images: Array) -> tuple[Array, Array]:
    hidden = np.maximum(images @ weights[0], 0)
    return hidden, hidden @ weights[1]


def gradients(weights: list[Array], images: Array, labels: Array) -> list[Array]:
    hidden, logits = forward(weights, images)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    error = (odds / odds.sum(axis=1, keepdims=True) - labels) / len(images)
    return [images.T @ (error @ weights[1].T * (hidden > 0)), hidden.T @ error]


def look_ahead(mean: Array, gradient: Array) -> Array:
    """Nadam: step with the momentum of the next step."""
    return BETA1 * mean + (1 - BETA1) * gradient


def adaptive_scaling(direction: Array, square: Array) -> Array:
    """RMSProp: divide by the recent size of each gradient."""
    return direction / (np.sqrt(square) + 1e-8)


def weight_decay(weight: Array) -> Array:
    """AdamW: shrink the weights apart from the gradient."""
    return weight * (1 - LEARNING_RATE * 0.01)


def train(options: argparse.Namespace) -> dict[str, float]:
    images, labels = load_digits()
    random = np.random.default_rng(options.seed)
    weights = [random.normal(0, (2 / rows) ** 0.5, (rows, n)) for rows, n in ((64, HIDDEN), (HIDDEN, 10))]
    means = [np.zeros_like(weight) for weight in weights]
    squares = [np.zeros_like(weight) for weight in weights]
    for step in range(1, STEPS + 1):
        batch = random.integers(TRAINING_IMAGES, size=BATCH)
        for layer, gradient in enumerate(gradients(weights, images[batch], labels[batch])):
            means[layer] = BETA1 * means[layer] + (1 - BETA1) * gradient
            squares[layer] = BETA2 * squares[layer] + (1 - BETA2) * gradient**2
            direction = means[layer] / (1 - BETA1**step)
            if options.look_ahead:
                direction = look_ahead(direction, gradient)
            if options.adaptive_scaling:
                direction = adaptive_scaling(direction, squares[layer] / (1 - BETA2**step))
            if options.weight_decay:
                weights[layer] = weight_decay(weights[layer])
            weights[layer] -= LEARNING_RATE * direction
    _, logits = forward(weights, images[TRAINING_IMAGES:])
    return {"accuracy": float(np.mean(logits.argmax(axis=1) == labels[TRAINING_IMAGES:].argmax(axis=1)))}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    for switch in ("--adaptive-scaling", "--look-ahead", "--weight-decay"):
        parser.add_argument(switch, action=argparse.BooleanOptionalAction, default=True)
    print(json.dumps(train(parser.parse_args())))
