"""Parses Markdown, frontmatter, JSON, TOML, YAML and shell, with source ranges."""
