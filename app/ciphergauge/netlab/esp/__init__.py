"""The Encapsulating Security Payload (RFC 4303)."""
