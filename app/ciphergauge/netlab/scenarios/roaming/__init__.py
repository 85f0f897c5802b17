"""The simulated world of the handover experiment: one mobile node, its home agent and a correspondent."""
