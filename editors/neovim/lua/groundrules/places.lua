-- Generated from registry/agents/ by `make docs`.

return {
  names = {
    ".clinerules",
    ".cursorrules",
    ".mcp.json",
    ".windsurfrules",
    "AGENTS.md",
    "AGENTS.override.md",
    "CLAUDE.local.md",
    "CLAUDE.md",
    "GEMINI.md",
    "SKILL.md",
    "opencode.json",
    "opencode.jsonc",
  },
  folders = {
    ".agent",
    ".agents",
    ".claude",
    ".claude-plugin",
    ".cline",
    ".clinerules",
    ".codex",
    ".cursor",
    ".devin",
    ".gemini",
    ".kiro",
    ".opencode",
    ".windsurf",
    ".groundrules",
  },
  others = {
    ".github/hooks/*.json",
    ".vscode/mcp.json",
    "hooks/hooks.json",
  },
}
