defaults:
  - model: mlp
  - _self_

seed: 0
trainer:
  max_epochs: 8
  accelerator: auto
  devices: 1
