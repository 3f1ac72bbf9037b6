"""Step 1: which spans name something? It knows the document alone."""
