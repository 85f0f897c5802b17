"""Results as matplotlib figures. No pyplot, no Qt, and no global settings."""
