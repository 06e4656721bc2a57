from pathlib import Path

import numpy as np

rng = np.random.default_rng(0)
labels = rng.integers(6, size=4000)
x = (rng.normal(size=(6, 16))[labels] + rng.normal(0, 1.3, (4000, 16))) * np.logspace(-2, 0, 16)
for name, array in {"x": x[:1000], "y": labels[:1000], "x_test": x[1000:]}.items():
    np.save(name, array)
Path("answers.json").write_text(str(labels[1000:].tolist()))
