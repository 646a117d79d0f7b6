"""A measured core as a folder to take away."""
