# The words that bear on settings. common.yml explains the sections.
cues:
  # The limit is for some other text, or is a wish that a tool need not share.
  not-the-setting:
    regex: '\b(?:commits?|subjects?|messages?|comments?|docstrings?|docs?|documentation|prose|soft|prefer\w*|aim|ideal\w*|try|about|around|integration|e2e|slow|overrid\w+|except|their|logs?|terminal|output|notebooks?|not apply)\b'
  tells-to-set: {regex: '\b(?:set|sets|setting|pass|add|change|raise|lower|increase|reduce|bump|try|use|with|to|if|when|unless|or)\b'}
  has-an-effect: {words: '(?:dis|en)ables? turns? switch(?:es)? forces? skips? breaks? means makes? causes? would will'}
  someones: {regex: '\w[''’]s\b'}
  falls-back: {regex: 'default|\bget\w*\(|\?\?|\|\||\bor\b|\belse\b'}
  beside-the-product: {regex: '(?:^|[/._-])(?:tests?|specs?|examples?|samples?|docs|benchmarks?|e2e)[/._-]'}

words:
  # Of languages that write a default as `name: Type = value`.
  typed-extensions: py ts tsx kt swift scala

readings:
  setting:
    - illustration
    - [past, past, clause intro after]
    - [planned, planned, clause intro after]
    - [hedged, sample-section, headings]
    - [past, dated-section, headings]

# `stated` are patterns of what a text says, with the number as their group. Each has one of the `hints` in it.
# For each language, `set` is a pattern of the value in its formatter's or runner's `files`.
# A value that fits `also`, in the files of any language, bears the text out too.
settings:
  line length:
    hints: length width limit
    stated:
      - '(?:line[ _-]?(?:length|width)|print ?width|max_width|column ?limit)(?: limit)?[*`]*+(?: ?[:=|]| is| of)?[*` ]++(?:max(?:imum)? )?(\d{2,3})\b(?![-–/.]\d|\+)'
      - '(?<![\d–-])(\d{2,3})[ -]char(?:acter)?s? (?:max(?:imum)? )?line (?:length|width|limit)'
    also: '(?i)(?:line[_-]?(?:length|width)|max[_-]?(?:len|width)|print[_-]?width|column_?limit|\bmax|\bcode|warning|error)\W{1,12}(\d++)'
    set:
      python: '(?:\A|^\[tool\.(?:ruff|black)\].*+\n)(?:(?!\[).*+\n)*?line[-_]length *+= *+(\d++)'
      javascript: '\b(?:printWidth|lineWidth)"? *+[:=] *+(\d++)'
      rust: '^max_width *+= *+(\d++)'
      c: '^ColumnLimit: *+([1-9]\d*+)'
      swift: '"lineLength" *+: *+(\d++)'
      ruby: '^(?:Layout|Metrics)/LineLength:\s++Max: *+(\d++)'
      elixir: '\bline_length: *+(\d++)'
  indentation:
    hints: indent
    stated:
      - '(?<![\d–-])([248])[ -]spaces? (?:for )?indent'
      - '\bindent(?:ation)?[*]*+(?::| is| with)[* ]++([248]) spaces'
    also: '(?i)(?:indent[_-]?(?:size|width)|tab_?width|"spaces)\W{1,6}(\d)'
    set:
      javascript: '\b(?:tabWidth|indentWidth)"? *+[:=] *+(\d++)'
      rust: '^tab_spaces *+= *+(\d++)'
      c: '^IndentWidth: *+(\d++)'
      swift: '"spaces" *+: *+(\d++)'
  test timeout:
    hints: timeout
    stated:
      - '\b(?:default test|pytest|(?:^|(?<=[*:-] )|(?<=\n)|(?<=\*))test) timeouts?[*]*+(?::| is| of)?[* ]++(?:default:? )?(\d{1,4}) ?(?:s|secs?|seconds)\b'
    also: '(?i)timeout\W{1,4}(\d++)'
    set:
      python: '^\[(?:tool[.:])?pytest[\w.]*+\]\n(?:(?!\[).*+\n)*?timeout *+= *+"?(\d++)'
      javascript: '\btestTimeout"? *+: *+(\d++?)_?000\b'

# The words that name a language or its tools, the files that show that it is in use, and those of its settings.
languages:
  python:
    names: python ruff black flake8 isort pylint pytest pep
    manifests: pyproject.toml setup.py requirements.txt
    files: pyproject.toml ruff.toml .ruff.toml pytest.ini setup.cfg tox.ini .flake8 .pylintrc
  javascript:
    names: javascript typescript js ts prettier biome eslint vitest jest frontend
    manifests: package.json deno.json
    files: .prettierrc .prettierrc.json .prettierrc.yml .prettierrc.yaml .prettierrc.js .prettierrc.cjs .prettierrc.mjs
      prettier.config.js prettier.config.cjs prettier.config.mjs biome.json biome.jsonc package.json deno.json
      vitest.config.ts vitest.config.mts vitest.config.js jest.config.js jest.config.ts
  rust: {names: rust rustfmt, manifests: Cargo.toml, files: rustfmt.toml .rustfmt.toml}
  c: {names: c c++ cpp clang-format, manifests: CMakeLists.txt, files: .clang-format}
  swift: {names: swift swift-format swiftlint, manifests: Package.swift, files: .swift-format .swiftlint.yml}
  ruby: {names: ruby rubocop, manifests: Gemfile, files: .rubocop.yml}
  elixir: {names: elixir credo, manifests: mix.exs, files: .formatter.exs}
  other:
    names: go golang java kotlin c# csharp php dart scala lua sql shell bash yaml json markdown css html xml
      makefile makefiles dockerfile dockerfiles
    manifests: go.mod pom.xml build.gradle build.gradle.kts composer.json pubspec.yaml global.json
    files: .editorconfig .golangci.yml .markdownlint.json .yamllint
