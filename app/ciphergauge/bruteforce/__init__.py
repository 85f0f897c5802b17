"""Trying every key, or every likely password: live where that is quick, and estimated where it is not."""
