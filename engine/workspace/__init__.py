"""The inputs (disk, git, unsaved buffers, settings) and the memo over them."""
