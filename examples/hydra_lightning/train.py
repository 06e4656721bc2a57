import hydra
import lightning
import torch
from lightning.pytorch.loggers import CSVLogger
from torch.utils.data import DataLoader, TensorDataset


@hydra.main(config_path="conf", config_name="config", version_base="1.3")
def main(config):
    lightning.seed_everything(config.seed)
    images, labels = torch.load("data/digits.pt")
    # A generator of its own keeps the order of batches the same in every arm.
    order = torch.Generator().manual_seed(config.seed)
    train = DataLoader(TensorDataset(images[:1200], labels[:1200]), 40, shuffle=True, generator=order)
    test = DataLoader(TensorDataset(images[1200:], labels[1200:]), 600)

    model = hydra.utils.instantiate(config.model)
    trainer = lightning.Trainer(**config.trainer, logger=CSVLogger("logs"))
    trainer.fit(model, train)
    trainer.test(model, test)


if __name__ == "__main__":
    main()
