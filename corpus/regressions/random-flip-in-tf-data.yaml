# On Keras 3.16.0, expect: backend-error on jax, numpy, torch
# With both boxes and segmentation masks, it fails inside `tf.data`.
format: 1
target: keras.layers.RandomFlip
init:
  bounding_box_format: xyxy
call:
  data:
    dict:
      images: {tensor: [1, 2, 2, 1]}
      segmentation_masks: {tensor: [1, 2, 2, 1], fill: ones}
      bounding_boxes:
        dict:
          boxes: {tensor: [1, 1, 4], values: [0.6, 0.6, 0.9, 0.9]}
          labels: {tensor: [1, 1], values: [1]}
