"""Oracles: each looks at one case and says which of Keras's promises it breaks."""
