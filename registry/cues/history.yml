# The words that bear on history, and on names of the code. common.yml explains the sections.
cues:
  # Of paths.
  text-that-builds: {regex: '(?:^|/)(?:cmakelists|[\w-]*requirements[\w.-]*|constraints|conanfile)\.txt$'}
  docs-folder: {regex: '(?:^|/)(?:docs?|site|website|javadoc)/'}
  record-of-the-past: {regex: 'change(?:log|s|set)|history|release[_-]?notes|news|migrat|upgrad'}
  # What stands there shows, imitates or copies the names of others.
  not-our-own:
    regex: '(?:^|/)(?:node_modules|vendor(?:ed)?|third[_-]?party|3rdparty|external|extern|deps|site-packages|\.?venv|pods|dist|build|out|target|testdata|_*fixtures?_*|_*mocks?_*|stubs?|typings|templates?|examples?|samples?|demos?|playground|\.yarn)/|\.d\.ts$|\.pyi$|\.min\.\w+$|polyfill|shim'
  generated-source: {regex: '(?:^|[._-])(?:gen|generated|codegen|autogen|pb2?)(?:$|[._-])'}
  shown-only: {regex: '(?:^|/)(?:node_modules|vendor(?:ed)?|third[_-]?party|testdata|_*fixtures?_*|templates?|examples?|samples?|demos?)/'}
  stand-in-project: {regex: '^\.github/|(?:^|/)(?:_*tests?_*|specs?|e2e)/[^/]+/.*(?<!proj)$'}
  not-the-product: {regex: '(?:^|/)(?:_*tests?_*|specs?|e2e|benchmarks?)/|[._-](?:test|spec)\.\w+$|(?:^|/)test_|env\.(?:example|sample|template)$'}

  ships-with-its-platform: {regex: '^(?:system\.|microsoft\.(?:extensions|aspnetcore|bcl)\.|@types/)'}
  put-aside:
    regex: '^(?:vendor|third|mocks?|fixtures?|tests?|testdata|examples?|samples?|templates?|dist|archived?|old|legacy|deprecated|backups?|bak|orig|attic|graveyard|scratch|tmp|disabled|unused|retired|obsolete|trash)$'
  # Of a commit's subject.
  to-another-repository:
    regex: '\b(?:own|separate|standalone|dedicated|external|new|another|upstream) (?:[\w-]+ )?repo|\b(?:mov|extract|split|spin|spun|migrat)\w* .*\b(?:repo|repository|upstream)\b|\b(?:mov|extract|split|spin|spun)\w* .*\bout of (?:the )?tree|\bsubmodule'

  # Of a sentence: a move would make it false.
  says-where:
    words: root top-level beside next\sto alongside sibling same\s(?:folder|directory|package) this\s(?:folder|directory) co-?located
      branch tag release v\d+
    parts: 根目录 同级 ルート 直下 루트
  using: {regex: '\b(?:uses?|using|with|via|through|by)[ *]+$|[(:,|][ *]*$'}

  discouraging: {words: over bann?\w* drop kein\w* nie pas jamais sans sin sem niet geen non нельзя без}
  discouraged:
    words: banned forbidden discouraged phas(?:ed|ing)\sout not\sallowed going\saway veraltet verboten obsol\w+ interdit\w*
    parts: 使わない 使用しない しない 禁止 非推奨 금지 弃用
  of-what-is-gone:
    words: removed deleted deprecated obsolete retired stale legacy anti-?patterns? avoid forbidden banned don['’]?ts?
  for-example: {words: e\.?g examples? for\sinstance, parts: 例}
  # An optional variable or flag need not be given, but is there.
  may-be-absent:
    words: if\sany or\s(?:similar|equivalent) (?:if|when|where)\s(?:\w+\s){0,2}(?:exists?|present|available|missing)
    parts: 場合 경우
  of-workflows: {words: ci cd workflows? actions? pipelines? jobs?}
  renamed: {words: renamed formerly}
  called-by-the-language:
    regex: '^(?:__\w+__|method_missing|respond_to_missing|const_missing|initialize_copy|to_(?:s|h|a|str|proc|json)|to_?string|hash_?code|gethashcode|(?:un)?marshal(?:json|yaml|text)|servehttp|set_?up|tear_?down|pytest_\w+|component(?:did|will)\w+|getserversideprops|getstatic\w+|handle_(?:call|cast|info|event))$'
  built-with: {regex: '\b(?:uses?|using|with|via|on)[ *]+$'}
  struck-out: {regex: '(?:^|\s)~~[^~]*$'}
  style-of-names: {regex: '(?:camel|pascal|snake|kebab|upper)[_ -]?case|\bnaming\b|\bname \w+ (?:like|as)\b'}
  ends-like-a-type:
    regex: '(?:[eo]r|service|client|factory|config|store|engine|exception|registry|context|model|view|request|response|options|result|state|repository)$'
  # To forbid a change to a thing is to say that it is there.
  negation-just-before:
    regex: '(?:{{negation}}|{{discouraging}})(?![ *]+(?:edit|modify|change|touch|bypass|forget))(?:[ *]+[^\s,;:()—]+){0,5}[^\s,;:()，、：）—]{0,8}[\s*:：]*(?:(?:,|or|and|/)[\s*]*)*$'
  saving-to: {regex: '\b(?:sav|writ|stor|output|generat|record)\w*(?: \S+){0,3} (?:to|in|into|under)[\s:*]*$'}
  # The head of a table that sets an older release beside a newer.
  then-and-now: {regex: '^\| *(?:v?\d+\.[\dx]|v\d|old|before|previous|legacy|from|was)\b'}
  in-english: {words: the and of for with is are to from when at by it be this that or uses? into
      always never lives? see runs? calls? read put keep all each every should must has have you we our its under here}
  changing-it:
    words: rid\sof renam\w+ migrat(?:e|ed|ing) changed?\sto replac(?:e|ed|ing) switch(?:ed|ing)?\s(?:from|to) port(?:ed|ing)\sfrom convert\w*\sfrom
    parts: 重命名 迁移 移行
  case-study: {words: case\sstud(?:y|ies) post-?mortems?, parts: 案例分析 案例研究 ケーススタディ}
  diary: {words: change\s?logs? history recent\s(?:changes|updates) release\snotes migrat\w+ breaking\schanges, parts: 变更 更新日志 変更履歴}

readings:
  # Asked before all else of what history has lost, since its proof outweighs the milder stances.
  lost-name:
    - [past, changing-it, before after]
    - [past, case-study, heading]
    - [example, style-of-names, before intro heading]
    - told-of
    - [hedged, may-be-absent, clause after]
  lost:
    - told-of
    - [hedged, hedge, clause after]
  told-of:
    - [past, struck-out, before]
    - [past, then-and-now, intro]
    - [past, diary, headings]
    - [forbids, negation-just-before, before intro]
    - [forbids, discouraged, after]
    - [past, of-what-is-gone, heading]
    - [past, past, clause after]
    - [hedged, condition-before, before]
    - [elsewhere, other-project, clause intro after]
    - [elsewhere, named-repository, clause intro after]
  name:
    - lost-name
    - path
  member: [name]
  lodging: [name]
  module: [name]
  dependency: [name]
  subcommand: [command]

words:
  prose-files: md mdc mdx markdown rst adoc asciidoc org tex cursorrules windsurfrules clinerules changelog changes news
    history readme license notice authors
  no-code-files: png jpg jpeg gif webp avif ico icns bmp tif tiff svg psd pdf mp3 mp4 mov wav ogg flac webm woff woff2 ttf otf
    eot zip gz tgz bz2 xz zst 7z tar jar war class dll exe so dylib a o wasm bin pyc pack db sqlite parquet onnx pt npy
    lock lockb sum map log patch diff cast
  package-manifests: package.json pyproject.toml setup.py Cargo.toml go.mod pom.xml build.gradle build.gradle.kts composer.json
    mix.exs Package.swift Gemfile
  lock-files: package-lock.json npm-shrinkwrap.json pnpm-lock.yaml packages.lock.json Package.resolved gradle.lockfile
  go-packages: atomic binary build bytes context crypto driver errors exec filepath flag format hash http image json log mail
    math metrics net parser path plugin rand reflect regexp rpc runtime scanner signal slices slog sort sql strconv strings
    sync syscall template testing time tls token trace types url user version xml
  known-by-their-folder: __init__ __main__ build cargo config conftest constants dockerfile go index layout lib main makefile mod
    package page pom pyproject readme route skill tsconfig types utils
  folders-of-any-package: app lib source src test tests
  output-folders: coverage dist logs out output target tmp temp
  # As in `@playwright/test`.
  main-parts: core cli client kit test api
  flags-of-every-program: --help --version
  # A package of that name is only one client of many.
  client-packages: anthropic azure bun cassandra deno elasticsearch firebase gemini github google graphql grpc kafka kubernetes mariadb
    mongodb mysql nats npm ollama openai pnpm postgres postgresql rabbitmq redis sentry slack sqlite stripe supabase uv vercel
    websocket yarn
  # Their variables are read by other programs too.
  vendor-prefixes: ACTIONS ANDROID ANTHROPIC ASPNETCORE AWS AZURE BUN BUNDLE CARGO CGO CI CLAUDE CLOUDFLARE CMAKE CODEX COMPOSE CUDA
    CURSOR DATABASE_URL DENO DJANGO DOCKER DOTNET ELECTRON FORCE GEMINI GH GIT GITHUB GITLAB GOOGLE GRADLE HF HOMEBREW HTTP HTTPS
    JAVA KUBE LC LD MAVEN MISE MIX NO NODE NPM NUGET OLLAMA OPENAI OTEL PIP PLAYWRIGHT PYTEST RACK RAILS RUNNER RUST SENTRY
    SSH SSL TERM UV VERCEL XDG YARN AUTH AUTH0 BETTER CLERK DD FLASK LANGCHAIN LANGFUSE LANGSMITH MYSQL NEXTAUTH POSTGRES
    PRISMA SPRING TURBO WANDB
  flags-of-many-programs: --dry-run --no-cache --no-verify --no-color --frozen-lockfile --log-level --all-features --no-fund
    --no-edit --no-ff --force-with-lease
  # Everyday words, which name a library after "with" or "uses".
  worded-libraries: attrs babel black chalk click commander cryptography faker husky pillow react requests rich
  # Also the names of packages.
  everyday-words: agent agents api app archive async attrs babel base black build cache chalk check cli click client clean
    code color colors commander common config console cookie copy core coverage cron cryptography data debug diff docker
    docs email env errors events expect faker fetch file files form format future git glob graph hooks history http
    husky image install io jobs json lint log logger logging markdown memory mock model models motion next node open
    package parser path pattern pillow plugin process progress prompt prompts queue random react regex release request
    requests resolve rich router run runtime schema sdk search security semver serve server session shared shell signal
    source sql sqlite state store stream string swift sync table task template terminal test testing tests text time timer
    tokens toml tools types ui url util utils uuid validator version watch web wheel worker xml yaml zip
