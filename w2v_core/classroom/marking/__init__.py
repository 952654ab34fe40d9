"""Setting and marking the homework. nbgrader releases, runs and scores the notebooks."""
