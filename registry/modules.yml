# How an example in each language imports a module, and which file that is.
#
# fences   the marks of its code blocks
# imports  a pattern whose group is the module's name
# prefix   a pattern of the start of that name which is no folder
# files    the extensions of a module's file; a folder will do too
# names    a pattern whose groups are a package and the list that is imported from it, which may hold modules
# parents  the files beside a module that can offer its name without it; `*` is the name of its folder
# rooted   a pattern of the names that count from the folder `src`, so that one word is enough
# closed   how to tell that a module is the repository's own, so that a missing one is a fault even without history

python:
  fences: python py python3
  imports: '^[ \t]*+(?:from|import) (\w++(?>\.\w++)++)'
  files: py pyi pyx so pyd rs
  names: '^[ \t]*+from ([\w.]++) import (\([^()]{1,500}+\)|[\w, ]++)'
  parents: __init__.py
  closed: package
go:
  fences: go golang
  imports: '^(?:import |[ \t]++)(?:\w++ )?"([\w-]++\.[\w./-]++)"[ \t]*+(?://.*)?$'
  prefix: '[^/]++/[^/]++/[^/]++/(?:v\d++/)?'
  closed: go.mod
javascript:
  fences: js jsx javascript mjs ts tsx typescript vue svelte
  imports: '\b(?:from|import|require\() ?["'']((?:\.{1,2}|[@~#]|src|\$lib)/[\w./-]++)["'']'
  prefix: '(?>\.{1,2}/)++|(?:[@~#]|\$lib)/'
  rooted: '[@~]/|src/'
  files: ts tsx js jsx mjs cjs mts vue svelte json d.ts
jvm:
  fences: java kotlin kt scala groovy
  imports: '^import (?:static )?((?>[a-z]\w*+\.)++[A-Z]\w*+)'
  files: java kt scala groovy
rust:
  fences: rust rs
  imports: '^[ \t]*+(?:pub )?use ([a-z]\w*+(?>::[a-z]\w*+(?=::))++)::'
  prefix: '\w++::'
  rooted: '\w'
  parents: lib.rs main.rs mod.rs ../*.rs
  files: rs
php:
  fences: php
  imports: '^use (\w++(?>\\\w++){2,}+)'
  prefix: '\w++\\'
  files: php
ruby:
  fences: ruby rb
  imports: '^[ \t]*+require(?:_relative)? ["'']([\w.]++/[\w./-]++)["'']'
  prefix: '(?>\.{1,2}/)++'
  files: rb
c:
  fences: c cpp c++ cxx objc
  imports: '^#include (?:"|<(?!(?:sys|linux|net|netinet|arpa|asm|bits|mach|machine|GL)/))([\w.-]++/[\w./-]++)[">]'
  prefix: '(?>\.{1,2}/)++'
