"""A campaign: slices of fuzzing, the investigation of what they find, and the loop over both."""
