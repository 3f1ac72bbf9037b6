"""Reads the data that ships in registry/."""
