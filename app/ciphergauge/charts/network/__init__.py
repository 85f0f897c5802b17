"""The network lab's pictures."""
