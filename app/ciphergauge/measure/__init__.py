"""Clocks, the RAM sampler, facts about the machine, and the record of a run."""
