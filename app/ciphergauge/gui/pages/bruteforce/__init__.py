"""The Brute force page, one file a tab."""
