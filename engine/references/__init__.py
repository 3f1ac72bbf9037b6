"""Judges what a file names, in five steps: extract, stance, resolve, evidence, decide."""
