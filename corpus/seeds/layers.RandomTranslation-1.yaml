format: 1
target: keras.layers.RandomTranslation
settings:
  image_data_format: channels_first
init:
  height_factor: 0.0
  width_factor: {tuple: [0.0015, 0.61]}
  seed: 7
  bounding_box_format: center_xywh
call:
  data:
    dict:
      images: {tensor: [5, 3, 6, 2]}
      labels: {tensor: [5, 3]}
      segmentation_masks: {tensor: [5, 1, 6, 2], dtype: uint8, fill: ties}
      bounding_boxes:
        dict:
          boxes: {tensor: [5, 3, 4], values: [0.631, 0.692, 0.891, 0.939, 0.562, 0.663, 0.894, 0.843,
              0.534, 0.555, 0.999, 0.928, 0.734, 0.651, 0.943, 0.911, 0.652, 0.779, 0.839, 0.831, 0.778,
              0.706, 0.861, 0.977, 0.618, 0.612, 0.879, 0.895, 0.768, 0.784, 0.914, 0.962, 0.778, 0.72,
              0.974, 0.985, 0.723, 0.72, 0.927, 0.853, 0.76, 0.594, 0.822, 0.991, 0.701, 0.664, 0.918,
              0.911, 0.551, 0.603, 0.999, 0.956, 0.655, 0.739, 0.841, 0.921, 0.74, 0.533, 0.847, 0.869]}
          labels: {tensor: [5, 3], dtype: int32, values: [2, 1, 1, 0, 0, 3, 2, 1, 2, 0, 3, 0, 0, 3, 0]}
