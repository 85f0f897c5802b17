"""Inputs, output names, and writes that are all or nothing."""
