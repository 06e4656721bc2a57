_target_: model.Classifier
width: 64
lr: 0.01
batch_norm: true
input_noise: 0.01
