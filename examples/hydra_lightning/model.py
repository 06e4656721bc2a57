import lightning
import torch
from torch import nn


class Classifier(lightning.LightningModule):
    def __init__(self, width, lr, batch_norm, input_noise):
        super().__init__()
        self.save_hyperparameters()
        self.hidden, self.norm, self.head = nn.Linear(64, width), nn.BatchNorm1d(width), nn.Linear(width, 10)

    def normalize(self, features):
        return self.norm(features)

    def perturb(self, images):
        return images + self.hparams.input_noise * torch.randn_like(images)

    def forward(self, images):
        if self.training and self.hparams.input_noise:
            images = self.perturb(images)
        features = self.hidden(images)
        if self.hparams.batch_norm:
            features = self.normalize(features)
        return self.head(features.relu())

    def training_step(self, batch):
        images, labels = batch
        return nn.functional.cross_entropy(self(images), labels)

    def test_step(self, batch):
        images, labels = batch
        logits = self(images)
        self.log("test/accuracy", (logits.argmax(dim=1) == labels).float().mean())
        self.log("test/loss", nn.functional.cross_entropy(logits, labels))

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), lr=self.hparams.lr)
