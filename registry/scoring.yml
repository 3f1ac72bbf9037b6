score:
  points_per_rule: 2.5
  lost: {critical: 5.5, high: 4.0, medium: 2.5, low: 1.0}

# The first band for which any one count is reached.
friction:
  - {name: extreme, critical: 1}
  - {name: high, high: 2, all: 5}
  - {name: medium, high: 1, all: 3}
  - {name: small, all: 1}

risk:
  weights: {critical: 15, high: 10, medium: 7, low: 3}
  classes:
    legal: {factor: 1.0, label: must do}
    regulatory: {factor: 1.0, label: must do}
    advisory: {factor: 0.5, label: should do}
    commercial: {factor: -0.3, label: nice to have}
  per_agent_family: 2
  # The first band whose floor the global score reaches.
  bands: {low: 75, medium: 50, high: 25, critical: 0}

# The breakdown's MAINT-WARN: at least so many references, with at least this share dead.
rotted: {references: 6, dead_share: 0.5}

breakdown:
  faults:
    # A finding weighs its severity times how often its file loads.
    severity: {critical: 12, high: 2, medium: 1, low: 0.5}
    # A rule that never loads by itself may be meant to, so its findings are not cheap.
    loads: {always: 1, scoped: 0.5, never: 0.5, on_demand: 0.25, published: 0.05}
    repeat: 0.25 # the share that a finding weighs when another says the same
    half: 4 # the weight at which a component has lost half
    extra_source: 4 # of consistency: each further always-loaded text that is kept by hand
    # An agent cannot act on what is false.
    spreads: {references: {actionability: 0.5}}
  # The components that are earned, with the weight of each sign or practice. The others start full.
  merits:
    actionability: {true-names: 8, states-test-command: 4, states-constraints: 3}
    context_cost: {lean-start: 1}
    scoping: {loads-when-needed: 1}
    clarity: {explained-text: 5, code-wins-clause: 1}
    portability: {several-agents: 3, one-source-for-agents: 1}
    ownership: {has-owner: 1, kept-current: 2}
    sharing: {one-text: 1}
  enough:
    written_tokens: 200 # with fewer, every merit shrinks in proportion
    true_names: 12
    tokens_per_name: 100 # always-loaded, where that asks for more names
    scoped_tokens: 30 # for a skill, scoped rule or nested file to count
    scoped_files: [0.6, 0.8, 1] # the share that one, two and three earn
  # Always-loaded tokens: full marks up to `lean`, none from `heavy`; and the share when nothing loads.
  start: {lean: 2000, heavy: 16000, nothing: 0.5}
  # Prose counts in full from this length; a shorter statement by a share if it holds code or a link, else not.
  statements: {full_bytes: 100, short_with_name: 0.5, enough: 0.8}
  # The main file's days without a change. They count once so many commits have passed it by.
  upkeep: {fresh_days: 30, stale_days: 180, commits: 20}
  pointer_tokens: 300 # a text this short is a pointer or a note, and no second source
