name: agents-md
title: AGENTS.md
called: ["agents "]
precedence: 0
standard: true
family: agents
places:
  - {path: AGENTS.md, kind: root, nested: true, read_by: [codex]}
near_misses:
  - {paths: [AGENTS.md, AGENT.md], to: AGENTS.md, why: "agents look for exactly `AGENTS.md`", spelling: true}
