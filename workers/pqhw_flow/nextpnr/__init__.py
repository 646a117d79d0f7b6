"""What the back ends that route with nextpnr share."""
