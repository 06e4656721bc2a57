"""A small network on noisy Gaussian clusters whose features have very different scales."""

import argparse
import json
from pathlib import Path

import numpy as np

parser = argparse.ArgumentParser()
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--out", type=Path)
parser.add_argument("--steps", type=int, default=120)
parser.add_argument("--no-scaling", action="store_true")
parser.add_argument("--no-momentum", action="store_true")
parser.add_argument("--no-clipping", action="store_true")


def scale(x, reference):
    return (x - reference.mean(axis=0)) / reference.std(axis=0)


def accumulate(velocity, gradient):
    return 0.9 * velocity + gradient


def clip(gradient):
    return gradient * min(1, 50 / np.linalg.norm(gradient))


def train(args):
    rng = np.random.default_rng(args.seed)
    x, y, x_test = np.load("x.npy"), np.load("y.npy"), np.load("x_test.npy")
    if not args.no_scaling:
        x, x_test = scale(x, x), scale(x_test, x)
    weights = [rng.normal(0, 0.1, (x.shape[1], 32)), rng.normal(0, 0.1, (32, 6))]
    velocities = [np.zeros_like(w) for w in weights]
    rate, steps = 0.02, args.steps
    for _ in range(steps):
        batch = rng.integers(len(x), size=64)
        hidden = np.maximum(x[batch] @ weights[0], 0)
        logits = hidden @ weights[1]
        error = np.exp(logits - logits.max(axis=1, keepdims=True))
        error = (error / error.sum(axis=1, keepdims=True) - np.eye(6)[y[batch]]) / 64
        gradients = x[batch].T @ (error @ weights[1].T * (hidden > 0)), hidden.T @ error
        for layer, gradient in enumerate(gradients):
            if not args.no_clipping:
                gradient = clip(gradient)
            if not args.no_momentum:
                gradient = velocities[layer] = accumulate(velocities[layer], gradient)
            weights[layer] -= rate * gradient
    scores = np.maximum(x_test @ weights[0], 0) @ weights[1]
    run = {
        "guesses": scores.argmax(axis=1).tolist(),
        "diverged": not np.isfinite(scores).all(),
        "steps": steps,
    }
    (args.out / "predictions.json").write_text(json.dumps(run))


if __name__ == "__main__":
    train(parser.parse_args())
