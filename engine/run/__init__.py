"""Runs the rules, and keeps each file's result current."""
