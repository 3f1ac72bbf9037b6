"""The bounds on input. Past one, a file gets one finding and the rest is checked."""

FILE_BYTES = 4 * 1024 * 1024
FRONTMATTER_CHARACTERS = 256 * 1024
NESTING = 100
TOO_DEEP = f"nested over {NESTING} levels deep"
YAML_NODES = 100_000
BRACE_EXPANSIONS = 1000
FINDINGS_PER_RULE = 200  # in one file
BASELINE_BYTES = 64 * 1024 * 1024
# To tell the harmful fixes of one file from the others. Those left untried are not offered.
FIX_TRIALS = 24
FIX_TRIAL_CHARACTERS = 500_000
# Past these, the report says that history was read in part.
HISTORY_COMMITS = 10_000
HISTORY_CHANGES = 400_000  # of one file in one commit
HISTORY_BYTES = 64 * 1024 * 1024  # of old source, searched for names
