"""The two ends of a key exchange. Their messages are UDP payloads for port 500, and the caller tells them the time."""

from ciphergauge.netlab.ike.configuration import Configuration
from ciphergauge.netlab.ike.initiator import Initiator
from ciphergauge.netlab.ike.responder import Responder

__all__ = ["Configuration", "Initiator", "Responder"]
