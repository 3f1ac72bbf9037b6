"""Tries fixes out, and applies them."""
