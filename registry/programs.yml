# Where a project names the programs that it builds. Their subcommands and flags are its own.
#
# file     the name of a manifest, or of a folder whose `entries` are programs
# runs     how a framework's program is called, to which the project adds subcommands
# holder   true when the folder that holds the file is the program
# beside   a file that must stand beside the manifest
# within   a pattern of the parts of its text to search
# name     a pattern whose group is a program's name

- {file: pyproject.toml, within: '^\[(?:project|tool\.poetry)\.scripts\][^\[]*+', name: '^"?([\w-]++)"? *='}
- {file: package.json, within: '"bin": *\{[^}]*+', name: '"([\w-]++)": *"'}
- {file: package.json, within: '(?s)\A(?=.*"bin": *").*', name: '^\s{0,4}"name": *"(?:@[\w-]++/)?([\w-]++)"'}
- {file: Cargo.toml, within: '^\[\[bin\]\][^\[]*+', name: '^name *= *"([\w-]++)"'}
- {file: Cargo.toml, beside: src/main.rs, within: '^\[package\][^\[]*+', name: '^name *= *"([\w-]++)"'}
- {file: go.mod, beside: main.go, name: '^module (?:\S*/)?(?!v\d)([\w-]++)(?:/v\d++)?$'}
- {file: CMakeLists.txt, name: '\b(?:add_executable\(|set\(EXECUTABLE_NAME +"?)([\w-]++)'}
- {file: Package.swift, name: '\.executable(?:Target)?\(\s*+name: *"([\w-]++)"'}
- {file: artisan, runs: [artisan, php artisan, sail artisan]}
- {file: mix.exs, runs: [mix]}
- {file: __main__.py, holder: true}
- {file: cmd, entries: true}
- {file: exe, entries: true}
- {file: bin, entries: true}
