# The words that bear on versions. common.yml explains the sections.
cues:
  other-time:
    regex: '\b(?:since|before|after|until|prior|older|earlier|legacy|previous\w*|formerly|migrat(?:e|ed|ing)|upgrad\w+|bump\w*|introduc\w+|added|dropp?\w*|removed|deprecat\w+|compatib\w+|was|were|if|when|unlike|vs|not|no|never|planned|future|will|as of|up to|tested|verified|released|fixed|consumers?|users?|upstream|downstream|their|supports?)\b|迁移|升级|移行'
  where-it-came: {regex: '(?<!written )\b(?:in|from)\s*$'}
  after-other-time:
    regex: '^[^,;|(]*?(?:{{other-time}}|\b(?:features?|syntax|style|patterns?|apis?|available)\b)'
  dated-section:
    regex: 'changelog|history|migrati|upgrad|recent|what.s new|release notes|roadmap|compatib|troubleshoot|known issues|\d{4}-\d\d|变更|更新|履歴'
  stack-noun:
    regex: '\b(?:stack|languages?|frameworks?|runtimes?|dependenc\w+|versions?|prerequisites?|requirements?|toolchain|technolog\w+|tech|build[ -]tools?|backend|frontend|environment|platform)\b|技术栈|技術|环境|環境|言語|语言|스택'
  stack:
    regex: '{{stack-noun}}|\b(?:built|written|uses?|using|runs? on|running|target(?:s|ing)?|requires?|required|needs?|pin(?:s|ned)?|based on|powered by|install|app|application|project|service|library|codebase|monorepo|(?:is|are) (?:an?|on))\b|基于|使用'
  stack-entry: {regex: '^[\W\d]*$|[:：|–—][* ]*$| - [* ]*$'}
  list-of-names: {regex: '(?:[:：|(]|^)[^:：|(]{1,80}(?:[,、+/·]| and| with)[* ]*$'}
  # Any other word with a capital may start a longer name.
  before-a-name:
    words: the an? this our in on with and for via modern strict pure plain vanilla standard current latest only min
      microsoft oracle temurin corretto
    regex: '{{stack}}|{{minimum}}'
  other-environment:
    words: lambda production rds cdn embedded build\starget public\sheaders api\slevel
    regex: '{{other-project}}|\blanguage mode|\bsystem (?:python|ruby|node)|\baction runs'
  # What builds, tests or documents a project may need another runtime than the project does.
  tooling-folder: {regex: '(?:^|[/.])(?:buildsrc|build-logic|tools|docs|benchmarks?|(?:unit|integration)?tests?)/'}
  minimum: {regex: '\b(?:minimum|minimal|msrv)\b'}
  about-the-project:
    regex: '^\W*(?:(?:this|the|our) (?:\w+ )?(?:project|repo\w*|codebase|app\w*|service|library|package|crate|code)\b|[\w.*-]+ is an? )'
  noun-follows:
    regex: '^[*+ ]*(?!(?:and|or|with|for|on|as|in|at|via|by|to|is|only|here|plus|now|through\w*|across|everywhere|required|installed|minimum|lts|sdk|runtime|toolchain|standard|edition|stable|app\w*|projects?|services?|library|codebase|mono\w+|backend|server|cli|api|web|module|package|crate)\b|以[上降]|이상)[^\W\d_]'
  the-present: {regex: '{{container}}|\bcurrent version'}
  states-a-minimum:
    regex: '^[\W\d]*(?:(?:this|the|our|it|we)\b(?: \w+)? )?(?:is )?(?:(?:requires?|needs?|targets?|uses?|runs on|install|written in|built (?:with|on)|an?|minimum)\b\W*)?$'
  kind-of-feature:
    regex: '^\W*(?:or \w+ )?(?:for(?! (?:the|dev\w*|build\w*|local)\b)|to(?! (?:build|run))|allows?|generics|typ(?:e|es|ing)|built-?ins?|unions?|match|idioms?|adds?|lets?|provides?|ships?|includes?)\b'
  further-version: {regex: '^\W{0,3}(?:(?:to|and|or|through) )?v?\d+(?:\.\d|\W*$|\s*[,/)]|\s(?:and|or)\b)'}
  said-of-the-version:
    regex: '^[*+\s]*(?:is|has|was|will|can|cannot|does|doesn|lacks|breaks|fails|needs|requires|uses|adds|brings|changed|changes|made|makes|renamed|ships)\b(?! (?:required|used|needed|pinned|the (?:minimum|target)))'
  toolchain: {regex: '\b(?:jdk|sdk|build\w*|install\w*|requir\w+|prereq\w+|needs?|runs?|runtime|toolchain|compiler|tests?|gradle|ci|setup)\b'}
  # Unlike "written in" and "targets", these fit the JDK as well as the release that it builds for.
  works-with: {regex: '\b(?:uses?|using|(?:built|compiled|developed) (?:with|on))[* ]*$'}
  picks-the-jdk: {regex: 'jvmtoolchain|javalanguageversion'}
  varies-the-jdk: {regex: 'java-version: \W?\$'}
  container: {regex: 'docker|image|container|compose|镜像|イメージ'}
  version-column: {regex: 'version|版本|バージョン|버전'}
  overview: {regex: '^\W*(?:(?:project|repository|package|current|quick) )?(?:overview|about|summary|status|context|info\w*|introduction|identity|facts|version\w*|releases?|project|what (?:this|it) is)\W*$|概述|概要|简介'}
  # Searched in the text as it is written.
  own-version:
    regex: '(?:(?:^|[.:] )[\W\d]*(?:The )?(?i:(?:current|project|package|app) version|当前版本)(?: is)?[*:： `]*+|^[A-Z*][\w*.-]*+ is an? (?:(?!for |of |on |with |to |using )[\w-]++ ){0,6}?[a-z]++ \()v?$'

readings:
  version:
    - illustration
    - [past, other-time, lead]
    - [past, where-it-came, lead, the-present]
    - [past, after-other-time, next-words, the-present]
    - [past, dated-section, headings]

words:
  # Their releases are told apart by the second number.
  versioned-by-minor: python go rust php ruby kotlin swift elixir dart flutter cmake spring-boot phoenix
  # The build names the one version that the code is compiled for. A later toolchain will do.
  compiled-for: java dotnet csharp c++ rust-edition
  # No earlier toolchain can build for these.
  needed-to-build: java dotnet
  well-known-packages: astro bun deno django electron eslint expo fastapi flask gradle jest jquery npm nuxt pnpm prisma
    pydantic rails react sqlalchemy storybook svelte typescript vite vitest vue webpack yarn zod
  # Only an image gives the version of these.
  services: postgres mysql mariadb redis mongo elasticsearch opensearch rabbitmq nginx neo4j clickhouse
  # A library that is named after one of these has a version of its own.
  standards: amqp css docker git graphql grpc html http json jsonrpc jsonschema jwt kafka kubernetes mcp mqtt oauth
    oauth2 openai openapi openssl protobuf semver sqlite sqlite3 swagger tls toml unicode uuid xml yaml
  ordinary-words: next go node express click debug requests time log open
  unread-manifests: Gemfile pom.xml build.gradle build.gradle.kts mix.exs pubspec.yaml setup.py

# A lower number after the name counts something.
oldest-in-use: {node: 8, java: 6}

# What texts and manifests call a package, and the one name under which they are compared.
packages: {node.js: node, nodejs: node, golang: go, next.js: next, nextjs: next, vue.js: vue, tailwind: tailwindcss,
  tailwind css: tailwindcss, angular: '@angular/core', nestjs: '@nestjs/core', sveltekit: '@sveltejs/kit',
  laravel: laravel/framework, express.js: express, nuxt.js: nuxt, react native: react-native, react router: react-router,
  symfony: symfony/framework-bundle, phpunit: phpunit/phpunit, '@playwright/test': playwright,
  jdk: java, openjdk: java, eclipse-temurin: java, amazoncorretto: java, .net: dotnet, net: dotnet, 'c#': csharp,
  msrv: rust, rust edition: rust-edition, postgresql: postgres, mongodb: mongo, oven/bun: bun,
  spring boot: spring-boot, org.springframework.boot: spring-boot,
  'org.springframework.boot:spring-boot-starter-parent': spring-boot,
  'org.springframework.boot:spring-boot-dependencies': spring-boot,
  org.jetbrains.kotlin.jvm: kotlin, org.jetbrains.kotlin.android: kotlin, org.jetbrains.kotlin.multiplatform: kotlin}
