"""The network lab: ESP, IKEv2 and Mobile IPv6 as code that takes and returns bytes, and a simulated network.

It is a laboratory, not a VPN."""
