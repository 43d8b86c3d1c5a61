"""The benchmark: real bugs of Keras are put back, and a campaign has to find them."""
