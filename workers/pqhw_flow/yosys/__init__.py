"""What the back ends that synthesise with Yosys share."""
