format: 1
target: keras.ops.image.perspective_transform
settings:
  image_data_format: channels_first
call:
  images: {tensor: [3, 2, 4, 5], fill: tiny}
  start_points: {tensor: [4, 2], values: [-0.286, 0.149, -0.464, 3.596, 4.321, -0.152, 3.924, 4.085]}
  end_points: {tensor: [4, 2], values: [-0.421, -0.249, 0.051, 3.753, 3.532, -0.246, 3.752, 4.237]}
