# Commits of Keras that plainly fix several faults, for benchmarks.history (model-labelled).
{}
