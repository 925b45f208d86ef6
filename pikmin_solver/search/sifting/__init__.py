"""The machinery of the sieve: blurred positions, their layers, and the graph of their routes."""
