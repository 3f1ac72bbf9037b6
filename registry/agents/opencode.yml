name: opencode
title: OpenCode
read_bans: [permission.read]
places:
  - {path: .opencode/skills/*/SKILL.md, kind: skill}
  - {path: .opencode/skill/*/SKILL.md, kind: skill}
  - {path: .opencode/agents/*.md, kind: subagent}
  - {path: .opencode/agent/*.md, kind: subagent}
  - {path: .opencode/commands/*.md, kind: command}
  - {path: .opencode/command/*.md, kind: command}
  - {path: opencode.json, kind: settings, servers_key: mcp}
  - {path: opencode.jsonc, kind: settings, servers_key: mcp}
borrows:
  - {path: AGENTS.md, kind: root, nested: true}
  - {path: CLAUDE.md, kind: root, nested: true, unless: [AGENTS.md]}
  - {path: .claude/skills/*/SKILL.md, kind: skill}
  - {path: .agents/skills/*/SKILL.md, kind: skill}
loading:
  settings_files: [opencode.json, opencode.jsonc]
  includes_key: instructions
  leaves_at_paths: true

frontmatter:
  skill: {like: agent-skills/skill, requote: ':', unique_name: true}
  subagent:
    requote: ':'
    if_broken: skips the agent
    unconfirmed: true
    keys:
      description: {type: string, means: "When to use this agent."}
      mode: {values: [primary, subagent, all], mild: true, means: "Whether the user talks to it, other agents do, or both."}
      model: {means: "A model, as `provider/id`."}
      prompt: {means: "Its prompt, in place of the body."}
      permission: {means: "What it may do without asking."}
  command:
    requote: ':'
    if_broken: skips the command
    unconfirmed: true
    keys:
      description: {type: string, means: "What the command does."}
      template: {means: "Its text, in place of the body."}
      agent: {type: string, means: "The agent that runs it."}
      model: {means: "A model, as `provider/id`."}

config:
  servers:
    local_types: [local]
    remote_types: [remote]
    needs_type: [local, remote]
    merges: true
    fields: {command: strings, environment: string-map, url: string, headers: string-map, enabled: boolean}
    renamed: {env: environment}
    variables: [bare-braces]
  files:
    settings:
      allows: [comment, trailing comma]
      servers: [mcp.servers, mcp]
      types: {instructions: strings, permission: string|object}
      modes: {permission: &actions [allow, ask, deny], permission.*: *actions, permission.*.*: *actions}
      misplaced: {"`mcp`": [mcpServers, servers]}
