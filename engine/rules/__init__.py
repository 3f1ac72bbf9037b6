"""What a rule and a check are."""
