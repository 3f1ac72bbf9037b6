"""Finds what the instruction files name that the repository once had. It reads the saved files, outside the memo."""
