"""Values and plain tools for text, paths and files."""
