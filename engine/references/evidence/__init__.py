"""Step 4: what speaks for a fault, and what against? The rows are in registry/evidence/."""
