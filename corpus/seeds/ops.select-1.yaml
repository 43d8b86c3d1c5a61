format: 1
target: keras.ops.select
call:
  condlist:
  - {tensor: [1, 4, 3], dtype: bool, fill: ones}
  choicelist:
  - {tensor: [1, 4, 3], fill: signed}
