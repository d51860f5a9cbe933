"""One file for each service: its address, and its models with their limits and prices."""
