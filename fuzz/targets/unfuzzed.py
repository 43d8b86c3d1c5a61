"""Why the rest of Keras's public names are no targets. A test sees that none is left out."""

from kerasfuzz.fuzz.declaration import Family

keras = Family("keras")

keras.skip("applications.*", "a published architecture, made of layers that are targets")
keras.skip("datasets.* utils.get_file", "it downloads files")
keras.skip("utils.*_from_directory utils.load_img utils.save_img", "it reads or writes media files")
keras.skip("visualization.* utils.plot_model utils.model_to_dot", "it draws pictures")
keras.skip("wrappers.*", "it needs scikit-learn")
keras.skip(
    "legacy.* utils.legacy.* optimizers.legacy.*", "it is there only for programs of Keras 2"
)
keras.skip("distillation.*", "it needs a teacher and a student, and a program draws one model")
keras.skip("preprocessing.image.smart_resize", "it is `ops.image.resize` with a crop")
keras.skip("export.ExportArchive", "fuzzed as a part of `Model.export`")
keras.skip("models.model_from_json", "it is `Model.from_config`, on the config as text")
keras.skip(
    "*.get *.serialize *.deserialize *serialize_keras_object *.TFSMLayer",
    "it loads code by name, which a case may not ask for",
)
keras.skip(
    "*.CustomObjectScope *.custom_object_scope *.get_custom_objects *.get_registered_* "
    "*.register_keras_serializable",
    "fuzzed as a part of saving classes and functions",
)
keras.skip(
    "config.* backend.*epsilon backend.*floatx backend.*image_data_format backend.backend "
    "mixed_precision.*policy *_interactive_logging *.is_interactive_logging_enabled "
    "*.clear_session backend.get_uid version",
    "it reads or changes global state; a case has `settings` for what decides a result",
)
keras.skip(
    "dtype_policies.* *DTypePolicy mixed_precision.Policy",
    "fuzzed as a part of a layer's `dtype`, and of quantizing",
)
keras.skip("backend.result_type backend.is_*_dtype *.standardize_dtype", "it takes no tensor")
keras.skip("Function Sequential", "fuzzed as a way to write a block of a model")
keras.skip("KerasTensor SymbolicScope *.is_keras_tensor", "fuzzed as a part of every symbolic call")
keras.skip("Variable", "fuzzed as the input of ops, and as the weights of layers and optimizers")
keras.skip("StatelessScope", "fuzzed as a part of `stateless_call`, and of training on JAX")
keras.skip("remat", "fuzzed as a part of `RematScope`")
keras.skip("*.InputSpec", "fuzzed as a part of each layer that checks its input with one")
keras.skip("distribution.distribute_tensor", "fuzzed as a part of each distribution")
keras.skip("Operation Quantizer", "abstract")
keras.skip("device name_scope", "it decides where a tensor is or what it is called, not what it is")
keras.skip("utils.*pack_x_y_sample_weight", "fuzzed as a part of `fit`, and of a `train_step`")
keras.skip("utils.Progbar utils.Config utils.get_source_inputs", "it computes no tensor")
keras.skip(
    "distribution.distribution distribution.*device* distribution.*process*",
    "it only tells of the machine",
)
