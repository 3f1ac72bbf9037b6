# How each kind of manifest names its dependencies, its runtimes and its own version.
#
# files     names, in which `*` stands for anything; with a `/`, the name of the folder too
# syntax    json, jsonc, toml, yaml or xml; without it the text is searched
# comments  a pattern of what to leave out of that search
# bare      the mark that a dependency's version has when it is written without one
# pins      true when the file only pins tools, and so is the manifest of no package
# variables where it defines what `variable`, a pattern, stands for in a version; one that it lacks may be
#           defined by a file of its kind in the same folder or above
# rows      each has a `role`: dependency (if none is given), secondary (for the build or one platform),
#           indirect, runtime, image, ci (a runtime that a workflow sets up), or own (the package itself), and:
#   at       paths of keys, parted by spaces; `*` is any key, and a list stands for each of its items
#   within   in a text, a pattern of the parts to search
#   pattern  with the groups `name` and `version`, for that text or the values at `at`
#   name     where it is not the last key or the group; `{key}` is a key of the value
#   version  the keys of the value that may hold it, if not `version`
#   floor    true when a bare number means that version or a later one
#   except   a pattern of names to leave out

npm:
  files: package.json
  syntax: json
  rows:
    - at: dependencies/* devDependencies/* peerDependencies/* optionalDependencies/*
    - {at: engines/* volta/*, role: runtime, except: extends}
    - {at: packageManager, role: runtime, pattern: '(?P<name>[^@]++)@(?P<version>[^+]++)'}
    - {at: ., role: own, name: '{name}'}
deno:
  files: deno.json deno.jsonc
  syntax: jsonc
  rows:
    - {at: imports/*, pattern: '(?:npm|jsr):/?(?P<name>@?[^@]++)(?:@(?P<version>[^/]++))?'}
    - {at: ., role: own, name: '{name}'}
pyproject:
  files: pyproject.toml
  syntax: toml
  rows:
    - {at: project/requires-python tool/poetry/dependencies/python, role: runtime, name: python}
    - at: project/dependencies tool/uv/dev-dependencies project/optional-dependencies/* dependency-groups/*
      pattern: '\s*+(?P<name>[A-Za-z0-9][\w.-]*+)\s*+(?:\[[^\]]*+\])?(?P<version>[^;#]*)'
    - {at: tool/poetry/dependencies/* tool/poetry/group/*/dependencies/*, except: python}
    - {at: tool/poetry/dev-dependencies/*, role: secondary}
    - at: build-system/requires tool/pdm/dev-dependencies/* tool/hatch/envs/*/dependencies
      role: secondary
      pattern: '\s*+(?P<name>[A-Za-z0-9][\w.-]*+)\s*+(?:\[[^\]]*+\])?(?P<version>[^;#]*)'
    - {at: project tool/poetry, role: own, name: '{name}'}
pip:
  files: requirements*.txt *-requirements.txt *_requirements.txt requirements/*.txt requirements*.in
  rows:
    - pattern: '^[ \t]*+(?P<name>[A-Za-z0-9][\w.-]*+)[ \t]*+(?:\[[^\]\n]*+\])?[ \t]*+(?P<version>[<>=!~@(][^;#\\\n]*+|(?=[;#\\]|$))'
pipenv:
  files: Pipfile
  syntax: toml
  rows:
    - at: packages/* dev-packages/*
    - {at: requires/python_version, role: runtime, name: python}
go:
  files: go.mod
  rows:
    - {role: own, pattern: '^module[ \t]++(?P<name>\S++)'}
    - {role: runtime, floor: true, pattern: '^(?P<name>go)[ \t]++(?P<version>\d\S*)'}
    - {role: runtime, pattern: '^toolchain[ \t]++(?P<name>go)(?P<version>\d\S*)'}
    - within: '^require[ \t]*+(?:\([^)]*+|.*)'
      pattern: '^(?:require)?[ \t]*+(?P<name>[\w-]++\.[\w./~-]++)[ \t]++v?(?P<version>\d\S*+)(?![ \t]*+// indirect)'
    - role: indirect
      pattern: '^(?:require)?[ \t]*+(?P<name>[\w-]++\.[\w./~-]++)[ \t]++v?(?P<version>\d\S*+)[ \t]*+// indirect'
cargo:
  files: Cargo.toml
  bare: ^
  syntax: toml
  rows:
    - {at: package/rust-version workspace/package/rust-version, role: runtime, name: rust, floor: true}
    - {at: package/edition workspace/package/edition, role: runtime, name: rust-edition}
    - at: dependencies/* dev-dependencies/* workspace/dependencies/* workspace/dev-dependencies/*
    - {at: build-dependencies/* target/*/*dependencies/*, role: secondary}
    - {at: package workspace/package, role: own, name: '{name}'}
maven:
  files: pom.xml
  syntax: xml
  variables: {at: properties/*}
  variable: '\$\{([\w.-]++)\}'
  rows:
    - at: parent dependencies/dependency dependencyManagement/dependencies/dependency profiles/profile/dependencies/dependency
      name: '{groupId}:{artifactId}'
    - {at: build/plugins/plugin build/pluginManagement/plugins/plugin, role: secondary, name: '{groupId}:{artifactId}'}
    - at: properties/java.version properties/jdk.version properties/maven.compiler.release properties/maven.compiler.source
        properties/maven.compiler.target build/plugins/plugin/configuration/target
        build/plugins/plugin/configuration/release build/plugins/plugin/configuration/source
      role: runtime
      name: java
      pattern: '^(?:1\.)?(?P<version>.++)'
    - {at: properties/kotlin.version, role: runtime, name: kotlin}
    - {at: ., role: own, name: '{artifactId}'}
gradle:
  files: build.gradle build.gradle.kts
  comments: '(?<!\S)//.*|^[ \t]*+/\*(?s:.*?)(?:\*/|\Z)'
  rows:
    - pattern: '[ (]["''](?P<name>[\w-]++(?>\.[\w-]++)*+:[\w.-]++)(?::(?P<version>[^"'':@\n]*+)[^"''\n]*+)?["'']'
      within: '^[ \t]*+(?:\w*?(?:[iI]mplementation|[aA]pi|Only|[cC]ompile|[pP]rocessor)|classpath|kapt|ksp|mavenBom)\b.*'
    - pattern: '\bgroup ?[:=] ?["''][\w.-]++["''], *+name ?[:=] ?["''](?P<name>[\w.-]++)["''](?:, *+version ?[:=] ?["''](?P<version>[^"''\n]++))?'
    - role: secondary
      pattern: '\bid[ (]++["''](?P<name>[\w.-]++)["'']\)?(?: *+\.?version[ (]++["''](?P<version>[^"''\n]++))?'
    - {role: runtime, name: kotlin, pattern: '\bkotlin\("[\w.]++"\) *+version *+"(?P<version>\d[^"\n]*+)'}
    - role: runtime
      name: java
      pattern: '(?:JavaLanguageVersion\.of\(|jvmToolchain\(|JavaVersion\.VERSION_|JvmTarget\.JVM_|\brelease\.set\(|(?:Compatibility|jvmTarget|\brelease) *+= *+["'']?)(?:1[._])?(?P<version>\d++)'
    # One that is worked out may be any.
    - role: runtime
      name: java
      pattern: '(?:JavaLanguageVersion\.of\(|jvmToolchain\(|Compatibility *+= *+)(?!JavaVersion\.VERSION_)["'']?(?P<version>[A-Za-z$][\w.]*+)'
    - {role: own, name: '', pattern: '^version *+=? *+["''](?P<version>\d[^"''\n]*+)'}
version-catalog:
  files: '*.versions.toml'
  syntax: toml
  variables: {at: versions/*}
  variable: '^([A-Za-z][\w.-]*+)$'
  rows:
    - {at: libraries/*, name: '{module}{group}:{name}', version: version version/ref}
    - {at: libraries/*, pattern: '(?P<name>[^:]++:[^:]++)(?::(?P<version>.*))?'}
    - {at: plugins/*, role: secondary, name: '{id}', version: version version/ref}
    - {at: versions/kotlin versions/kotlinVersion versions/kotlin-version, role: runtime, name: kotlin}
    - {at: versions/java versions/jdk versions/jvmTarget versions/jvm-target, role: runtime, name: java}
msbuild:
  files: '*.csproj *.fsproj *.vbproj *.props'
  syntax: xml
  variables: {at: PropertyGroup/*}
  variable: '\$\(([\w.-]++)\)'
  rows:
    - at: ItemGroup/PackageReference ItemGroup/PackageVersion ItemGroup/GlobalPackageReference
      name: '{Include}{Update}'
      version: Version VersionOverride
    - {at: PropertyGroup/TargetFramework*, role: runtime, name: dotnet, pattern: '\bnet(?:coreapp)?(?P<version>\d++\.\d++)'}
    - {at: PropertyGroup/TargetFramework*, role: runtime, name: dotnet, pattern: '\b(?:net|v)(?P<version>4)[\d.]'}
    - {at: PropertyGroup/LangVersion, role: runtime, name: csharp}
    - {at: PropertyGroup/Version PropertyGroup/VersionPrefix, role: own, name: ''}
bundler:
  files: Gemfile *.gemspec
  comments: '(?<!\S)#.*'
  rows:
    - pattern: '(?:^[ \t]*+gem|\.add_(?:\w+_)?dependency)[ (]++["''](?P<name>[\w.-]++)["''](?:, *+\[?["''](?P<version>[^"''\n]++))?'
    - {role: runtime, name: ruby, pattern: '(?:^ruby[ (]|required_ruby_version *+=[ \w:.(]*+)["''](?P<version>[^"''\n]++)'}
composer:
  files: composer.json
  syntax: json
  rows:
    - {at: require/php, role: runtime}
    - {at: require/* require-dev/*, except: php}
    - {at: ., role: own, name: '{name}'}
mix:
  files: mix.exs
  comments: '(?<!\S)#.*'
  rows:
    - pattern: '\{:(?P<name>\w++),\s*+(?:"(?P<version>[~><= ]*+\d[^"\n]*+)"|(?:git|github|path|in_umbrella|only):)'
    - {role: runtime, pattern: '\b(?P<name>elixir): *+"(?P<version>[^"\n]++)'}
    - {role: own, name: '', pattern: '(?:@version|\bversion:) ++"(?P<version>\d[^"\n]*+)'}
swift:
  files: Package.swift
  bare: ^
  comments: '(?<!\S)//(?! ?swift-tools).*'
  rows:
    - pattern: '\.package\(\s*+(?:name: *+"[^"\n]*+",\s*+)?(?:url|path): *+"(?>[^"/\n]*+/)*+(?P<name>[^"/\n]+?)(?:\.git)?/?"(?:,[\s\w.:(]*+"(?P<version>\d[^"\n]*+))?'
    - {role: runtime, name: swift, floor: true, pattern: 'swift-tools-version: *+(?P<version>[\d.]++)'}
pub:
  files: pubspec.yaml
  syntax: yaml
  rows:
    - at: dependencies/* dev_dependencies/*
    - {at: environment/sdk, role: runtime, name: dart}
    - {at: environment/flutter, role: runtime}
    - {at: ., role: own, name: '{name}'}
cmake:
  files: CMakeLists.txt
  comments: '(?<!\S)#.*'
  rows:
    - {floor: true, pattern: '(?i:find_package) *+\(\s*+(?P<name>[\w+-]++)(?:\s++(?P<version>\d[\d.]*+))?'}
    - pattern: '(?i:FetchContent_Declare|ExternalProject_Add|CPM(?:Add|Find)Package) *+\(\s*+(?:NAME\s++)?(?P<name>[\w+-]++)(?:[^()]*?\b(?:GIT_TAG|VERSION)\s++"?v?(?P<version>\d++\.[\d.]++))?'
    - pattern: '(?i:CPMAddPackage) *+\(\s*+(?:URI\s++)?"\w++:[\w.-]++/(?P<name>[\w.-]++)(?:[@#]v?(?P<version>\d++\.[\d.]++))?'
    - {role: runtime, name: cmake, floor: true, pattern: '(?i:cmake_minimum_required) *+\(\s*+VERSION\s++(?P<version>\d++(?>\.\d++)*+)'}
    - {role: runtime, name: c++, pattern: '(?:CXX_STANDARD\s++"?|cxx_std_|std[=:](?:c|gnu)\+\+)(?P<version>\d\d)\b'}
    - {role: own, pattern: '^(?i:project) *+\(\s*+"?(?P<name>[\w.+-]++)[^()]*?\bVERSION\s++"?(?P<version>\d[\d.]*+)'}
vcpkg:
  files: vcpkg.json
  syntax: json
  rows:
    - {at: dependencies features/*/dependencies, pattern: '(?P<name>.+)'}
    - {at: dependencies features/*/dependencies, name: '{name}', version: version>=, floor: true}
conan:
  files: conanfile.txt conanfile.py
  comments: '(?<!\S)#.*'
  rows:
    - pattern: '(?:^|["''])(?P<name>[a-z][\w.+-]*+)/(?P<version>\d[\w.+-]*+|\[[^\]\n]*+\])'

asdf:
  files: .tool-versions
  pins: true
  comments: '#.*'
  rows:
    - {role: runtime, pattern: '^[ \t]*+(?P<name>\S++)[ \t]++(?P<version>\S.*)'}
node-pin: {files: .nvmrc .node-version, pins: true, rows: [{role: runtime, name: node, pattern: '^[ \t]*+v?(?P<version>[^\s#]++)'}]}
python-pin: {files: .python-version, pins: true, rows: [{role: runtime, name: python, pattern: '^[ \t]*+v?(?P<version>[^\s#]++)'}]}
ruby-pin: {files: .ruby-version, pins: true, rows: [{role: runtime, name: ruby, pattern: '\A\s*+(?:v|ruby-)?(?P<version>\S++)'}]}
java-pin: {files: .java-version, pins: true, rows: [{role: runtime, name: java, pattern: '\A\D*+(?:1\.)?(?P<version>\d++)'}]}
sdkman: {files: .sdkmanrc, pins: true, rows: [{role: runtime, pattern: '^(?P<name>\w++)=(?P<version>\S++)'}]}
bun-pin:
  files: .bun-version
  pins: true
  rows: [{role: runtime, name: bun, pattern: '\A\s*+v?(?P<version>\S++)'}]
swift-pin: {files: .swift-version, pins: true, rows: [{role: runtime, name: swift, pattern: '\A\s*+(?P<version>\S++)'}]}
mise:
  files: mise.toml .mise.toml
  pins: true
  syntax: toml
  rows: [{at: tools/*, role: runtime}]
rustup:
  files: rust-toolchain.toml
  pins: true
  syntax: toml
  rows: [{at: toolchain/channel, role: runtime, name: rust}]
dotnet-sdk:
  files: global.json
  pins: true
  syntax: jsonc
  rows: [{at: sdk/version, role: runtime, name: dotnet, pattern: '(?P<version>^\d++\.\d++)'}]
gradle-wrapper:
  files: gradle-wrapper.properties
  pins: true
  rows: [{role: runtime, name: gradle, pattern: '^distributionUrl=.*/gradle-(?P<version>\d[\d.]*+)-'}]
pnpm-catalog:
  files: pnpm-workspace.yaml
  syntax: yaml
  rows: [{at: catalog/* catalogs/*/*, role: secondary}]
dockerfile:
  files: Dockerfile Dockerfile.* *.Dockerfile Containerfile
  pins: true
  rows:
    - {role: image, pattern: '^FROM ++(?:--\S++ ++)?(?:docker\.io/)?(?:library/)?(?P<name>[\w./-]++):(?P<version>[^\s@]++)'}
compose:
  files: docker-compose*.yml docker-compose*.yaml compose*.yml compose*.yaml
  pins: true
  rows:
    - {role: image, pattern: '^ ++image: ++["'']?(?:docker\.io/)?(?:library/)?(?P<name>[\w./-]++):(?P<version>[^\s@"'']++)'}
github-actions:
  files: workflows/*.yml workflows/*.yaml action.yml
  pins: true
  rows:
    - role: ci
      pattern: '^[ -]++(?P<name>node|python|go|java|ruby|php|bun|deno|dotnet|elixir|swift)(?:[-_]versions?)?: ++(?P<version>[\["''\d][^#\n]*+)'
    - {role: image, pattern: '^ ++(?:image|container): ++["'']?(?P<name>[\w./-]++):(?P<version>[^\s@"'']++)'}
