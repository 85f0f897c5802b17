"""Mobile IPv6 (RFC 6275) under IPsec (RFC 3776 and 4877). Nothing here does I/O or reads a clock."""
