"""Oracles: each looks at one program and says which of Keras's promises it breaks."""
