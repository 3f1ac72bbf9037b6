version: 1
name: instructions
about: How well a coding agent's instruction files serve the repository that they are in.
dimensions:
  technical:
    references: {max: 20, about: "paths, commands and globs are true of the repository"}
    loading: {max: 10, about: "each file sits where its agent reads it, in a form that it accepts, and loads whole"}
    configuration: {max: 10, about: "settings, hooks, permissions and MCP servers are valid and take effect"}
  impact:
    actionability: {max: 15, about: "an agent can act on each instruction, and check that it has"}
    context_cost: {max: 10, about: "what is always loaded is short, and says nothing twice"}
    scoping: {max: 5, about: "guidance for one area or task loads only for that area or task"}
  quality:
    safety: {max: 8, about: "no secrets, hidden text or blanket permissions"}
    clarity: {max: 6, about: "finished, specific and plainly worded"}
    consistency: {max: 6, about: "no instruction contradicts another"}
  community:
    portability: {max: 4, about: "it works on every contributor's machine and with their agent"}
    ownership: {max: 3, about: "someone is named to keep it current, and it keeps up with the code"}
    sharing: {max: 3, about: "personal settings stay personal, and shared guidance has one source"}
categories:
  TRIV-EMPTY: the files are empty
  TRIV-UNREADABLE: the files cannot be read
  TRIV-TEMPLATE: the files are an unedited template
  MAINT-WARN: half or more of at least six references are dead
  STANDARD: anything else
caps:
  - categories: ["TRIV-*"]
    limits: {references: 1, loading: 1, configuration: 1, context_cost: 1, safety: 1}
  - categories: [MAINT-WARN]
    limits:
      {loading: 4, configuration: 3, actionability: 3, context_cost: 2, scoping: 1, safety: 3, clarity: 3,
       consistency: 1, portability: 1, ownership: 1, sharing: 1}
