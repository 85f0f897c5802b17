"""IKEv2 (RFC 7296): IKE_SA_INIT and IKE_AUTH, which set up one IKE SA and one child SA in tunnel mode."""
