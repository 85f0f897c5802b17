"""What can be done to a file. Front ends call these, and log the runs that come back."""
