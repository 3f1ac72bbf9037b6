"""Step 3: what does a mention point to now? It knows the index and the manifests."""
