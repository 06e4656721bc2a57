"""A small network on scikit-learn's digits, written as scripts often are: no flags, a fixed seed, a print."""

import numpy as np
from sklearn.datasets import load_digits

rng = np.random.default_rng(42)

x, y = load_digits(return_X_y=True)
x = (x - x.mean()) / x.std()
x_train, y_train, x_test, y_test = x[:1200], y[:1200], x[1200:], y[1200:]

weights = [rng.normal(0, 0.1, (64, 48)), rng.normal(0, 0.1, (48, 10))]
velocities = [np.zeros_like(w) for w in weights]

for epoch in range(8):
    for batch in rng.permutation(1200).reshape(-1, 40):
        hidden = np.maximum(x_train[batch] @ weights[0], 0)
        logits = hidden @ weights[1]
        error = np.exp(logits - logits.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        loss = -np.log(error[np.arange(40), y_train[batch]] + 1e-12).mean()
        error[np.arange(40), y_train[batch]] -= 1
        gradients = x_train[batch].T @ (error @ weights[1].T * (hidden > 0)) / 40, hidden.T @ error / 40
        for w, velocity, gradient in zip(weights, velocities, gradients, strict=True):
            velocity[:] = 0.9 * velocity + gradient
            w -= 0.01 * (velocity + 1e-4 * w)
    print(f"epoch {epoch} loss {loss:.6f}")

predictions = (np.maximum(x_test @ weights[0], 0) @ weights[1]).argmax(axis=1)
print(f"Test accuracy: {100 * (predictions == y_test).mean():.2f}%")
