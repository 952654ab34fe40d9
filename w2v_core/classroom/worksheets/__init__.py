"""One training step, to be worked on paper."""
