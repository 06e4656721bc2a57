from pathlib import Path

import torch
from sklearn.datasets import load_digits

images, labels = load_digits(return_X_y=True)
Path("data").mkdir(exist_ok=True)
torch.save((torch.tensor(images / 16).float(), torch.tensor(labels)), "data/digits.pt")
