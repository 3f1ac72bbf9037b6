"""Which rules a workspace has, and which run on each file."""
