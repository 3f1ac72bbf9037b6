"""What the project's manifests define and require."""
