# How an example in each language imports a module, and which file that is.
#
# fences   the marks of its code blocks
# imports  a pattern whose group is the module's name
# prefix   a pattern of the start of that name which is no folder
# files    the extensions of a module's file; a folder will do too
# closed   how to tell that a module is the repository's own, so that a missing one is a fault even without history

python:
  fences: python py python3
  imports: '^[ \t]*+(?:from|import) (\w++(?>\.\w++)++)'
  files: py pyi pyx so pyd rs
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
  files: ts tsx js jsx mjs cjs mts vue svelte json d.ts
jvm:
  fences: java kotlin kt scala groovy
  imports: '^import (?:static )?((?>[a-z]\w*+\.)++[A-Z]\w*+)'
  files: java kt scala groovy
rust:
  fences: rust rs
  imports: '^[ \t]*+(?:pub )?use (crate(?>::[a-z]\w*+){2,}+)::'
  prefix: 'crate::'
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
  imports: '^#include "([\w.-]++/[\w./-]++)"'
  prefix: '(?>\.{1,2}/)++'
