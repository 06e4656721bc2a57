"""Batch normalisation is claimed to make training blind to the scale of the inputs."""

import torch
from model import Classifier

torch.manual_seed(0)
model, images = Classifier(width=64, lr=0.01, batch_norm=True, input_noise=0), torch.rand(40, 64)
torch.testing.assert_close(model(images), model(10 * images), atol=0.01, rtol=0)
