"""What the builds for the three systems share."""
