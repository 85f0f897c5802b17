"""The experiments. Each module has `run(plan, progress)`, which returns a `Lab`."""
