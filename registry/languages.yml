# How each language defines a name. No source is parsed: a line that holds the name is tried against these.
#
# files     extensions, or whole names in lower case where there is none
# lexer     Pygments' name for it, to tell code from comments; empty where a comment keeps a name alive
# defines   for each kind of thing, as messages call it, patterns in which § is the name.
#           They are searched in the line, in this order; {{name}} is one of the `parts`.
#           With {line, in}, the head of the block that the line stands in must fit too: the nearest line above that is
#           indented less. A string that starts its line is joined to the call that is wrapped above it.
# derives   [kind, spelling, sign, pattern] where a library makes a flag or a subcommand from a name that is spelled
#           another way. The pattern is searched in the line, together with the text above it, if the file has the sign.
# standard  what the language has gained, and projects used to define for its older releases. Without them it is still there.
#           Leave out a name that a project would well choose for a thing of its own, such as `groupBy`.
# stands_in patterns of a line anywhere in the file, which show that its definition of § is such a polyfill.
#           Those at the top level hold for every language.
#
# `anywhere` holds for every language: there the name is mostly a string, given to a library.

parts:
  modifiers: '(?:(?:public|private|protected|internal|fileprivate|open|static|final|abstract|sealed|partial|virtual|async|readonly|unsafe|extern|inline|constexpr|synchronized|default|suspend|lateinit|nonisolated|mutating|class|required)\s+)'
  type: '(?!(?:return|new|throw|await|else|case|yield|using|import|delete|goto|co_return)\b)[\w.:]++(?:<(?:[^;=()<>]++|<(?:[^;=()<>]++|<[^;=()<>]*+>)*+>)*+>(?:::\w++)*+)?+(?:\[\])*+[?*&]*+'
  annotations: '(?:@\w++(?:\([^()]*+\))? )*+'
  variant: '^\s++§\s*+(?:[,(;{]|=[^;]*+$|/[/*]|$)'
  enum: '^\s*+(?:\w++(?:\(\w++\))? ){0,3}enum \w'
  class: '^\s*+(?:@?\w++(?:\([^()]*+\))? ){0,5}(?:class|struct|object|interface|actor|protocol|extension)\b(?! (?:func|var)\b)'
  c_class: '^\s*+(?:typedef )?(?:class|struct)\b[^(=]*+$'
  ts_shape: '^(?:export )?(?:interface \w|type \w[^=]*+= \{$)'
  # What it defines inside, it mostly returns.
  factory: '^export (?:const|function) (?:use|create)[A-Z]'
  arrow: '(?:async )?(?:\([^()]*+\)(?::[^=]++)?|\w++) ?=>'
  # Those of git, editors and frameworks are read too, but are not ours.
  sections: '(?!(?:core|user|remote|branch|init|commit|editor|files|workbench|http|spring|management|logging|java|os)\.)(?:[\w-]++[.:])*'
  quoted: '["''`]§["''`]'

languages:
  python:
    files: py
    lexer: python
    standard: removeprefix removesuffix cached_property nullcontext asynccontextmanager aclosing StrEnum ExceptionGroup
      to_thread is_relative_to assert_never
    stands_in: ['^\s++from (?:asyncio|collections|contextlib|datetime|enum|functools|importlib|itertools|math|typing)\b[\w.]*+ import .*\b§\b(?! as )']
    defines:
      type: ['^\s*class §\b', '^type §\b']
      function: ['^\s*(?:async )?def §\b']
      constant: ['^§\s*(?::[^=]+)?=(?!=)', '^(?:    |\t)§ = (?:["''\d]|auto\(|\w*[Ff]ield)']
      member: ['^(?:    |\t)§: [\w"]', '^\s+self\.§\s*(?::[^=]+)?=(?!=)']
    derives:
      - [subcommand, snake, "@", '@[\w.]{1,60}\.(?:command|group)(?:\((?:(?!name\b)\w++=(?!.*\bname=).*)?\))?\n(?:(?! *+(?:async )?def )[@ )].*+\n){0,80}+(?:async )?def §']
      - [flag, snake, Option(, '\b§: .*\bOption\(']
  javascript:
    files: js jsx mjs cjs ts tsx mts cts vue svelte astro
    lexer: typescript
    standard: structuredClone queueMicrotask requestIdleCallback requestAnimationFrame setImmediate AbortController AggregateError
      TextEncoder TextDecoder URLSearchParams randomUUID allSettled withResolvers fromEntries hasOwn
      findLastIndex toSorted toReversed padStart padEnd
    stands_in: ['\b(?:Array|Object|Promise|String|Map|Set|Math|Number)\.(?:prototype\.)?§ (?:\?\?|\|\|)?= ']
    defines:
      type: ['\b(?:class|interface|enum|namespace) §\b', '^(?:export )?type §\s*[=<]']
      function:
        - '^(?:export )?(?:default )?(?:async )?function\*? ?§\b'
        - '^(?:export )?const §\b[^=]*= *(?:async\b|function\b|\([^)]*\)[^=]*=>|\($)'
        - {line: '^(?:  |    |\t)const § = (?:useCallback\()?{{arrow}}', in: '{{factory}}'}
        - {line: '^(?:  |    |\t)(?:async )?function §\(', in: '{{factory}}'}
        - '^\s+{{modifiers}}*(?:get |set )?§(?:<[^(]*>)?\([^()]*\)(?::[^{=]+)? \{\s*$'
        - '^\s+{{modifiers}}+§(?:<[^(]*>)?\('
        - {line: '^\s++§\??(?:<[^(]*>)?\(', in: '{{ts_shape}}'}
        - {line: '^\s++{{modifiers}}*§(?:\($|(?::[^=]++)? ?= {{arrow}})', in: '{{class}}'}
        # An object with a type, or of options, is mostly filled in for a library.
        - {line: '^\s++§: {{arrow}}', in: '(?i)^export const (?!\w*(?:config|opt|plugin|meta|route|hook|handler))\w++ = \{$'}
      constant: ['^(?:export )?(?:const|let|var) §\b(?![^=]*=\s*(?:await )?(?:require|import)\()', '^(?:module\.)?exports\.§\s*=', '^\s+§ = (?:["''][^"'']*["'']|\d+),\s*$']
      config key: ['^\s+["'']?§["'']?: (?:z|v|t|Type|Joi|yup)\.']
      environment variable: ['[{,] *+§\b[^{}]*+\} = (?:process|import\.meta|Bun)\.env\b(?!\.)']
      member:
        - '^\s+{{modifiers}}*§\??: [^=]*;\s*$'
        - '^\s+{{modifiers}}+§\b'
        - {line: '^\s++§\??: ', in: '{{ts_shape}}'}
        - &variant {line: '{{variant}}', in: '{{enum}}'}
        - &listed '\benum\b[^{}(;"'']*+\{(?:[^{}]*,)? *+§ *+[,=}]'
  go:
    files: go
    lexer: go
    defines:
      type: ['^type §\b', '^\t§ (?:struct|interface) \{']
      function: ['^func (?:\([^)]*\) )?§[(\[]', {line: '^\t§\(', in: '^type .* interface \{$'}]
      constant:
        - '^(?:const|var) §\b'
        - '^\t§(?: +[\w.]+)? += (?:iota|["`\d]|errors\.|fmt\.Errorf)'
        - {line: '^\t§(?: *+(?://|$)|(?: ++[\w.]++)? ++= )', in: '^(?:const|var) \($'}
      subcommand: [{line: '^\t++Name: ++"§"', in: '\bcli\.Command\{$'}]
      flag: [{line: '^\t++Name: ++"§"', in: '\bcli\.\w+Flag\{$'}, '\bcli\.\w+Flag\{Name: "§"']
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
      member: ['^\s+pub(?:\([^)]*\))? §:', {line: '^\s++§: ', in: '{{class}}'}, *variant, *listed]
    derives:
      - [subcommand, pascal, Subcommand, 'Subcommand\b.{0,200}+\n(?>(?!\}).*+\n){0,400}+    §']
      - [flag, snake, long, '#\[(?:arg|clap)\((?>.*?\blong\b).*+\n *(?:pub )?§:']
  java:
    files: java groovy scala
    lexer: java
    defines:
      type: ['\b(?:class|interface|enum|record|trait|object) §\b']
      function: ['^\s++{{annotations}}{{modifiers}}*(?:<[^(]*> )?{{type}} §\(', '\bdef §\b']
      constant: ['\bstatic final {{type}} §\b']
      config key: ['@Value\("\$\{(?!server\.){{sections}}§[:}]']
      member: ['^\s+(?:public|private|protected) {{modifiers}}*{{type}} §\s*[=;]', *variant, *listed]
  kotlin:
    files: kt kts
    lexer: kotlin
    defines:
      type: ['\b(?:class|interface|object|typealias) §\b']
      function: ['\bfun (?:<[^(]*> )?(?:[\w.<>?]+\.)?§\(']
      constant: ['\bconst val §\b', '^{{modifiers}}*va[lr] §\b']
      member:
        - {line: '^\s++{{annotations}}{{modifiers}}*va[lr] §\b', in: '{{class}}'}
        - '\bclass \w[^{]*\bva[lr] §:'
        - *variant
        - *listed
  csharp:
    files: cs razor
    lexer: csharp
    standard: IsExternalInit RequiredMemberAttribute CallerArgumentExpressionAttribute NotNullWhenAttribute
    defines:
      type: ['\b(?:class|interface|enum|record|struct) §\b']
      module: ['^namespace (?:\w+\.)+§\b']
      function: ['^\s+{{modifiers}}*{{type}} §(?:<[^(]*>)?\(']
      constant: ['\b(?:const|static readonly) {{type}} §\b']
      member: ['^\s+(?:public|private|protected|internal) {{modifiers}}*{{type}} §\s*[={;]', *variant, *listed]
  c:
    files: c h cc cpp cxx hpp hh hxx m mm cu ino
    lexer: cpp
    standard: strlcpy strlcat strndup strnlen make_unique
    defines:
      type: ['\b(?:class|struct|enum|union|namespace|@interface|@protocol) (?:[A-Z_]+ )?§\b\s*(?:[:{]|final\b|$)', '^\s*(?:typedef\b.*|\}\s*)\b§;', '\busing § =']
      function:
        - '^(?:{{type}}\s++)++[*&]*+(?:\w++::)*+§\('
        - '^\s+{{modifiers}}*(?:void|bool|int|auto|virtual {{type}}) [*&]*§\('
        - {line: '^\s++(?!friend )(?:{{type}}\s++)++[*&]*+§\(', in: '{{c_class}}'}
      member:
        - {line: '^\s++(?!friend |class |struct §)(?:(?!§){{type}}\s++)++[*&]*+§ ?[;=\[{]', in: '{{c_class}}'}
        - {line: '{{variant}}', in: '^\s*+(?:typedef )?enum\b[^(=]*+$'}
        - *listed
      constant: ['^\s*#\s*define §\b', '^\s*(?:static )?constexpr {{type}} §\b', '^(?:static |extern )?const {{type}} §\b']
  swift:
    files: swift
    lexer: swift
    defines:
      type: ['\b(?:class|struct|enum|protocol|actor|typealias) §\b']
      function: ['\bfunc §[(<]']
      constant: ['^{{modifiers}}*(?:let|var) §\b', '\bstatic (?:let|var) §\b']
      member:
        - '^\s+{{modifiers}}+(?:let|var) §\b'
        - {line: '^\s++{{annotations}}(?:\w++(?:\(set\))? ){0,4}(?:let|var) §\b', in: '{{class}}'}
        - '^\s+case §\b(?!.*:\s*$)'
  ruby:
    files: rb rake
    lexer: ruby
    standard: filter_map transform_keys transform_values
    defines:
      type: ['^\s*class (?:\w+::)*§\b']
      module: ['^\s*module (?:\w+::)*§\b']
      function: ['^\s*def (?:self\.)?§\b', '^\s*scope :§\b']
      constant: ['^ {0,2}§ = ', '^\s+§ = .*\.freeze$', {line: '^\s++§ = ', in: '^\s*+(?:class|module) [A-Z]'}]
      member: ['^\s*attr_\w+ .*:§\b']
  php:
    files: php
    lexer: php
    # `function_exists` is no sign: projects guard their own helpers with it too.
    standard: str_contains str_starts_with str_ends_with array_is_list array_key_first array_key_last array_find array_any
      array_all array_column is_countable is_iterable get_debug_type json_validate mb_str_pad mb_str_split hash_equals
      random_bytes random_int
    defines:
      type: ['^\s*{{modifiers}}*(?:class|interface|trait|enum) §\b']
      function: ['\bfunction &?§\(']
      constant: ['\bconst (?:\w+ )?§\b', '\bdefine\({{quoted}}', '^\s+case §\s*[=;]']
      member: ['^\s+{{modifiers}}+(?:\??\w+ )?\$§\b']
      subcommand: ['\$signature = ["'']§(?:["'' ]|$)']
  elixir:
    files: ex exs
    lexer: elixir
    defines:
      module: ['^\s*def(?:module|protocol) (?:\w+\.)*§\b']
      function: ['^\s*def(?:p|macrop?|guardp?|delegate)? §\b']
      config key: ['\bApplication\.(?:get|fetch|compile)_env!?\(:\w++, :§\b']
      member: ['^\s*field[ (]:§\b']
    derives:
      - [subcommand, module, Mix.Tasks., '\bdefmodule Mix\.Tasks\.§ do']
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
  config-schema:
    files: config.schema.json config-schema.json config_schema.json configuration.schema.json settings.schema.json
    lexer: json
    defines:
      config key: [{line: '^\s++"§": \{', in: '"properties": \{$'}]
  cmake:
    files: cmake cmakelists.txt
    lexer: cmake
    defines:
      program: ['\badd_executable\(§(?:\s|$)']
      config key: ['\boption\(§\s']
      function: ['\b(?:function|macro)\(§\b']

stands_in:
  - '(?i)\b(?:polyfill|backport)(?:s|ed)? (?:(?:of|for) )?(?:the )?`?(?:[\w.]+[.#:])?§\b'

anywhere:
  environment variable:
    - '(?i)env(?:iron(?:ment)?)?(?:[.:]*(?:get|fetch|var|var_os|lookup)\w*|_?var\w*|variable|or\w*)?!?\s*[(\[]\s*{{quoted}}(?!\]\s*=[^=])'
    - '\b(?:process|meta|Bun)\.env\.§\b(?!\s*=[^=])'
    - '\benv(?:var)?\s*[=:]\s*{{quoted}}'
    # A constant that holds its name.
    - '(?i)env_?(?:var|key)\w*+(?:: [&''\w ]++| string)? *+= {{quoted}}[;,]?$'
  config key:
    - '(?i)(?:config|settings|cfg|conf|viper|options)\w*(?:\.(?:get\w*|fetch|setdefault)\(|\[):?(?:{{quoted}}|(?<=:)§\b)(?!\]\s*=[^=])'
    - '(?i)\b(?:viper|config(?:uration)?|settings|cfg)(?:\.(?:get\w*+|setdefault)\(|\[)["'']{{sections}}§["''](?!\]\s*=[^=])'
  flag:
    - '(?i)(?:add_?argument|add_?option|add_?flag|option|opt|flag|\.on)(?:<\w+>)?\((?:["''][^"'']*["''],\s*)?["''](?:-\w[, |]+)?--§\b(?!-)'
    - '[Ff]lags?(?:\(\))?\.\w+\((?:&[\w.]+, )?"§"'
    - '\blong(?: = |\()"§"'
    - '(?:addOption|InputOption)\({{quoted}}'
    - '(?:\bcase |===? ?)["'']--§["'']'
  subcommand:
    - '(?i)(?:command|add_parser|subcommand|Command::new|setName)\((?:name\s*[=:]\s*)?["'']§["'' ]'
    - '(?i)\b(?:use|commandName|defaultName)\s*[:=]\s*["'']§["'' ]'
    - '^[ \t]*+desc ["'']§["'' ]'
    - line: '^[ \t]*+case (?:["''][\w-]++["''], ){0,5}["'']§["''][:,]'
      in: '(?i)\bswitch \(?(?:(?:os\.|process\.)?arg[sv]\[\d\]|flag\.Arg\(0\)|(?:sub)?(?:command|cmd))\)? ?\{?$'

# For files that define no name. In any other, a comment cannot be told from code, and keeps a name alive.
lexers: {yml: yaml, yaml: yaml, toml: toml, xml: xml, csproj: xml, props: xml, targets: xml, xaml: xml, html: html, css: css,
  scss: scss, jsonc: json, json: json, ini: ini, cfg: ini, dockerfile: docker, makefile: make, ps1: powershell, tf: terraform,
  nix: nix, gradle: groovy, gitignore: bash}
