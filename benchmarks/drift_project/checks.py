"""What each component is claimed to do, written from the claim and before any fault was planted."""

import sys

import numpy as np
from train import accumulate, clip, scale

x = np.random.default_rng(0).normal(3, [0.01, 1, 100], (500, 3))
if sys.argv[1] == "scaling":
    assert np.allclose(scale(x, x).mean(axis=0), 0) and np.allclose(scale(x, x).std(axis=0), 1)
if sys.argv[1] == "momentum":
    assert 0.5 < accumulate(1.0, 0.0) < 1 and accumulate(0.0, 1.0) == 1
if sys.argv[1] == "clipping":
    assert np.linalg.norm(clip(x)) <= 50.001 and np.allclose(clip(x) / x, clip(x)[0, 0] / x[0, 0])
