"""Speed, memory and robustness, measured beside outside peers. `python -m benchmarks --help` lists the parts."""
