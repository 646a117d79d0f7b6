"""Makes a native nextpnr repeatable. The WebAssembly one has no threads."""

ONE_THREAD = ("--threads", "1")
"""The static placer's threads race to fill one table for their Fourier transforms. Now and then
one reads it too soon, and the same seed then gives another placement."""
