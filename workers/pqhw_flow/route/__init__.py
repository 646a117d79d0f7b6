"""nextpnr: the routed clock and its critical path."""
