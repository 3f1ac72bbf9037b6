# The words that bear on counts. common.yml explains the sections.
cues:
  # Between a path and a count of what it holds.
  holds:
    regex: '(?:[(（|:：#–—]| -|\b(?:has|have|holds?|contains?|defines?|declares?|with|ships?)(?: all \w+ and)?)[*\s]*$'
  # Before a count that goes on to say where.
  in-all: {regex: '(?:^[\W\d]+|[(:：|–—]|\b(?:there are|all|has|have|ships?|lives? in))[*\s]*$'}
  counted-at: {regex: '^[*\s]*(?:\([^()]*\) )?(?:(?:live|are|defined|declared) )*(?:in|under) (?:the )?[`\[]*$'}
  ends-the-count: {regex: '^\**(?: ?[().,;:|（）]| [-–—#] |\s*\n|\s+\(|\s+(?:in )?total\b)'}
  a-share:
    regex: '\b(?:each|per|every|max\w*|min\w*|limit\w*|at (?:least|most)|up to|about|around|over|under \d|roughly|approx\w*|only|should|must|keep|changed?|modif\w+|touch\w*|updat\w+|affect\w*|skip\w*|fail\w*|as of|if|when)\b'
  work-done: {regex: '\b(?:changed|changes|modified|touched|affected|updated|added|remaining|progress)\b'}
  translated: {regex: '\b(?:i18n|l10n|locali[sz]\w+|translat\w+|(?:web)?site|docs|documentation)\b'}
  locale: {regex: '^[a-z]{2}(?:[_-][a-z]{2,4})?(?:\.\w+)?$'}
  helper-entry: {regex: '^[._]|^(?:index|mod|lib|main|readme|conftest|claude|agents|gemini|license|package|common|shared|utils?|helpers?|fixtures|base|types|templates?)(?:\.|$)'}
  test-entry: {regex: '(?:^|[._-])(?:tests?|specs?)(?:[._-]|$)'}

readings:
  count:
    - illustration
    - [past, past, clause intro after]
    - [planned, planned, clause intro after]
    - [planned, creation, clause]
    - [hedged, sample-section, headings]
    - [past, dated-section, headings]

words:
  # A folder of this name has an entry for each.
  one-entry-each: agents apps crates examples migrations packages plugins scripts skills templates workflows
  common-locales: en de es fr ja ko zh pt ru
  # Any other word before the noun may pick out some of them.
  neutral-adjectives: total source test unit language locale workspace sub grpc rpc database

# The word before `files` or `modules`, and the extensions that it stands for.
file-kinds: {typescript: ts tsx, javascript: js jsx mjs, python: py, go: go, rust: rs, java: java, kotlin: kt, swift: swift,
  ruby: rb, php: php, json: json, yaml: yml yaml, markdown: md mdx, sql: sql, proto: proto}

# What can be counted in one file: its names, the noun, and a pattern or a path of keys that finds each.
countable:
  '*.proto': {services: '^[ \t]*+service \w', rpcs: '^[ \t]*+rpc \w'}
  '*.prisma': {models: '^model \w', enums: '^enum \w'}
  '*.sql': {tables: '(?i)^[ \t]*+create (?:\w++ )?table\b'}
  '*compose*.y*ml': {services: {at: services/*, unless: include}}
  '*workflows/*.y*ml': {jobs: {at: jobs/*, unless: include}}
