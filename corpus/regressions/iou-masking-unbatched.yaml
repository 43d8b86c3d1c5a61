# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# `use_masking` raises if only one set of boxes has a batch.
format: 1
target: keras.utils.bounding_boxes.compute_iou
call:
  boxes1: {tensor: [1, 1, 4], values: [1.0, 1.0, 2.0, 2.0]}
  boxes2: {tensor: [1, 4], values: [1.0, 1.0, 2.0, 2.0]}
  bounding_box_format: xyxy
  use_masking: true
