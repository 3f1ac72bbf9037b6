# How each language defines a name. No source is parsed: a line that holds the name is tried against these.
#
# files     extensions, or whole names in lower case where there is none
# lexer     Pygments' name for it, to tell code from comments
# defines   for each kind of thing, as messages call it, patterns in which § is the name.
#           They are searched in the line, in this order; {{name}} is one of the `parts`.
# derives   [kind, spelling, sign, pattern] where a library makes a flag or a subcommand from a name that is spelled
#           another way. The pattern is searched in the line, together with the text above it, if the file has the sign.
#
# `anywhere` holds for every language: there the name is mostly a string, given to a library.

parts:
  modifiers: '(?:(?:public|private|protected|internal|fileprivate|open|static|final|abstract|sealed|partial|virtual|async|readonly|unsafe|extern|inline|constexpr|synchronized|default|suspend|lateinit|nonisolated|mutating|class|required)\s+)'
  type: '(?!(?:return|new|throw|await|else|case|yield|using|import|delete|goto|co_return)\b)[\w.:]++(?:<[^;=()]*>)?(?:\[\])*[?*&]*'
  quoted: '["''`]§["''`]'

languages:
  python:
    files: py
    lexer: python
    defines:
      type: ['^\s*class §\b', '^type §\b']
      function: ['^\s*(?:async )?def §\b']
      constant: ['^§\s*(?::[^=]+)?=(?!=)', '^    § = (?:["''\d]|auto\(|\w*[Ff]ield)']
      member: ['^    §: [\w"]', '^\s+self\.§\s*(?::[^=]+)?=(?!=)']
    derives:
      - [subcommand, snake, .command, '\.command(?:\((?:help=.*)?\))?\n(?:@.*\n){0,20}(?:async )?def §']
      - [flag, snake, Option(, '\b§: .*\bOption\(.*$']
  javascript:
    files: js jsx mjs cjs ts tsx mts cts vue svelte astro
    lexer: typescript
    defines:
      type: ['\b(?:class|interface|enum|namespace) §\b', '^(?:export )?type §\s*[=<]']
      function:
        - '^(?:export )?(?:default )?(?:async )?function\*? ?§\b'
        - '^(?:export )?const §\b[^=]*= *(?:async\b|function\b|\([^)]*\)[^=]*=>|\($)'
        - '^\s+{{modifiers}}*(?:get |set )?§(?:<[^(]*>)?\([^()]*\)(?::[^{=]+)? \{\s*$'
        - '^\s+{{modifiers}}+§(?:<[^(]*>)?\('
      constant: ['^(?:export )?(?:const|let|var) §\b(?![^=]*=\s*(?:await )?(?:require|import)\()', '^(?:module\.)?exports\.§\s*=', '^\s+§ = (?:["''][^"'']*["'']|\d+),\s*$']
      config key: ['^\s+["'']?§["'']?: (?:z|v|t|Type|Joi|yup)\.']
      member: ['^\s+{{modifiers}}*§\??: [^=]*;\s*$', '^\s+{{modifiers}}+§\b']
  go:
    files: go
    lexer: go
    defines:
      type: ['^type §\b', '^\t§ (?:struct|interface) \{']
      function: ['^func (?:\([^)]*\) )?§[(\[]']
      constant: ['^(?:const|var) §\b', '^\t§(?: +[\w.]+)? += (?:iota|["`\d]|errors\.|fmt\.Errorf)']
      config key: ['\b(?:json|yaml|toml|mapstructure|koanf):"§[",]']
      member: ['^\t§ +[*\[\]]*(?:map\[|[\w.]+\s*(?:`|//|$))']
    derives:
      - [subcommand, pascal, cmd, '\n\t§ .*\b(?:cmd:"|kong:"cmd)']
  rust:
    files: rs
    lexer: rust
    defines:
      type: ['^\s*(?:pub(?:\([^)]*\))? )?(?:unsafe )?(?:struct|enum|trait|union) §\b', '^(?:pub(?:\([^)]*\))? )?type §\b']
      function: ['\bfn §[(<]', '\bmacro_rules! §\b']
      module: ['^\s*(?:pub(?:\([^)]*\))? )?mod §\b']
      constant: ['^\s*(?:pub(?:\([^)]*\))? )?(?:const|static) §:']
      config key: ['\brename = "§"']
      member: ['^\s+pub(?:\([^)]*\))? §:']
    derives:
      - [subcommand, pascal, Subcommand, 'Subcommand\b.*\n(?>(?!\}).*\n)*+    §']
      - [flag, snake, long, '#\[(?:arg|clap)\(.*\blong\b.*\n *(?:pub )?§:']
  java:
    files: java groovy scala
    lexer: java
    defines:
      type: ['\b(?:class|interface|enum|record|trait|object) §\b']
      function: ['^\s+{{modifiers}}*(?:<[^(]*> )?{{type}} §\(', '\bdef §\b']
      constant: ['\bstatic final {{type}} §\b']
      member: ['^\s+(?:public|private|protected) {{modifiers}}*{{type}} §\s*[=;]']
  kotlin:
    files: kt kts
    lexer: kotlin
    defines:
      type: ['\b(?:class|interface|object|typealias) §\b']
      function: ['\bfun (?:<[^(]*> )?(?:[\w.<>?]+\.)?§\(']
      constant: ['\bconst val §\b', '^{{modifiers}}*va[lr] §\b']
      member: ['^ {2,4}{{modifiers}}*va[lr] §\b']
  csharp:
    files: cs razor
    lexer: csharp
    defines:
      type: ['\b(?:class|interface|enum|record|struct) §\b']
      module: ['^namespace (?:\w+\.)+§\b']
      function: ['^\s+{{modifiers}}*{{type}} §(?:<[^(]*>)?\(']
      constant: ['\b(?:const|static readonly) {{type}} §\b']
      member: ['^\s+(?:public|private|protected|internal) {{modifiers}}*{{type}} §\s*[={;]']
  c:
    files: c h cc cpp cxx hpp hh hxx m mm cu ino
    lexer: cpp
    defines:
      type: ['\b(?:class|struct|enum|union|namespace|@interface|@protocol) (?:[A-Z_]+ )?§\b\s*(?:[:{]|final\b|$)', '^\s*(?:typedef\b.*|\}\s*)\b§;', '\busing § =']
      function: ['^(?:{{type}}\s+)+[*&]*(?:\w+::)*§\(', '^\s+{{modifiers}}*(?:void|bool|int|auto|virtual {{type}}) [*&]*§\(']
      constant: ['^\s*#\s*define §\b', '^\s*(?:static )?constexpr {{type}} §\b', '^(?:static |extern )?const {{type}} §\b']
  swift:
    files: swift
    lexer: swift
    defines:
      type: ['\b(?:class|struct|enum|protocol|actor|typealias) §\b']
      function: ['\bfunc §[(<]']
      constant: ['^{{modifiers}}*(?:let|var) §\b', '\bstatic (?:let|var) §\b']
      member: ['^\s+{{modifiers}}+(?:let|var) §\b', '^ {2,4}(?:let|var) §:', '^\s+case §\b(?!.*:\s*$)']
  ruby:
    files: rb rake
    lexer: ruby
    defines:
      type: ['^\s*class (?:\w+::)*§\b']
      module: ['^\s*module (?:\w+::)*§\b']
      function: ['^\s*def (?:self\.)?§\b', '^\s*scope :§\b']
      constant: ['^ {0,2}§ = ', '^\s+§ = .*\.freeze$']
      member: ['^\s*attr_\w+ .*:§\b']
  php:
    files: php
    lexer: php
    defines:
      type: ['^\s*{{modifiers}}*(?:class|interface|trait|enum) §\b']
      function: ['\bfunction &?§\(']
      constant: ['\bconst (?:\w+ )?§\b', '\bdefine\({{quoted}}', '^\s+case §\s*[=;]']
      member: ['^\s+{{modifiers}}+(?:\??\w+ )?\$§\b']
  elixir:
    files: ex exs
    lexer: elixir
    defines:
      module: ['^\s*def(?:module|protocol) (?:\w+\.)*§\b']
      function: ['^\s*def(?:p|macrop?|guardp?|delegate)? §\b']
      member: ['^\s*field[ (]:§\b']
  dart:
    files: dart
    lexer: dart
    defines:
      type: ['\b(?:class|enum|mixin|extension|typedef) §\b']
      function: ['^\s{0,2}{{modifiers}}*{{type}} §\(']
      constant: ['^(?:const|final) (?:{{type}} )?§\b', '\bstatic const (?:{{type}} )?§\b']
  shell:
    files: sh bash zsh
    lexer: bash
    defines:
      function: ['^\s*(?:function )?§\(\)', '^function §\b']
      environment variable: ['\$\{§:?[-=?]']
      flag: ['^\s*(?:-\w\s*\|\s*)?--§(?:=\*)?(?:\s*\|\s*-\w)?\)']
  lua:
    files: lua
    lexer: lua
    defines:
      function: ['^(?:local )?function (?:[\w.]+[.:])?§\(']
  schema:
    files: proto graphql gql prisma sql
    lexer: c
    defines:
      type: ['^\s*(?:message|service|enum|model|type|input) §\b']
      function: ['^\s*rpc §\b']
  cmake:
    files: cmake cmakelists.txt
    lexer: cmake
    defines:
      program: ['\badd_executable\(§(?:\s|$)']
      config key: ['\boption\(§\s']
      function: ['\b(?:function|macro)\(§\b']

anywhere:
  environment variable:
    - '(?i)env(?:iron(?:ment)?)?(?:[.:]*(?:get|fetch|var|var_os|lookup)\w*|_?var\w*|variable|or\w*)?!?\s*[(\[]\s*{{quoted}}(?!\]\s*=[^=])'
    - '\b(?:process|meta|Bun)\.env\.§\b(?!\s*=[^=])'
    - '\benv(?:var)?\s*[=:]\s*{{quoted}}'
  config key:
    - '(?i)(?:config|settings|cfg|conf|viper|options)\w*(?:\.(?:get\w*|fetch|setdefault)\(|\[):?(?:{{quoted}}|(?<=:)§\b)'
  flag:
    - '(?i)(?:add_?argument|add_?option|add_?flag|option|opt|flag|\.on)(?:<\w+>)?\((?:["''][^"'']*["''],\s*)?["''](?:-\w[, |]+)?--§\b(?!-)'
    - '[Ff]lags?(?:\(\))?\.\w+\((?:&[\w.]+, )?"§"'
    - '\blong(?: = |\()"§"'
    - '(?:addOption|InputOption)\({{quoted}}'
    - '(?:\bcase |===? ?)["'']--§["'']'
  subcommand:
    - '(?i)(?:command|add_parser|subcommand|Command::new|setName)\((?:name\s*[=:]\s*)?["'']§["'' ]'
    - '(?i)\b(?:use|commandName|defaultName)\s*[:=]\s*["'']§["'' ]'
    - '^\s*desc ["'']§["'' ]'

# For files that define no name. In any other, a comment cannot be told from code, and keeps a name alive.
lexers: {yml: yaml, yaml: yaml, toml: toml, xml: xml, csproj: xml, props: xml, targets: xml, xaml: xml, html: html, css: css,
  scss: scss, jsonc: json, json: json, ini: ini, cfg: ini, dockerfile: docker, makefile: make, ps1: powershell, tf: terraform,
  nix: nix, gradle: groovy, gitignore: bash}
