"""The only code that imports Keras, a backend or atheris. It runs in disposable processes."""
