"""One module for each build tool."""
