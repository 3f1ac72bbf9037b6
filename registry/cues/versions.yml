# The words that bear on versions. common.yml explains the sections.
cues:
  version-history:
    regex: '\b(?:since|from|before|after|until|prior|older|earlier|legacy|previous\w*|migrat\w+|upgrad\w+|introduc\w+|added|dropp?\w*|removed|deprecat\w+|compatib\w+|features?|syntax|style|was|were|if|when|unlike|vs|not|no|never|planned|future|patterns?|apis?|available|supports?)\b|(?<!written )\bin\s*$|迁移|升级|移行'
  stack:
    regex: '\b(?:built|written|uses?|using|runs? on|targets?|requires?|required|needs?|stack|languages?|frameworks?|runtimes?|dependenc\w+|version|app|project)\b|技术栈|基于|技術スタック'
  stack-entry: {regex: '^\W*$|[:：|][* ]*$'}
  said-of-the-version:
    regex: '^\W{0,3}(?:(?:to|and|or|through) )?v?\d|^\W*(?:is|has|was|will|can|cannot|does|doesn|lacks|breaks|fails|needs)\b(?! (?:required|used|needed))'

readings:
  version:
    - illustration
    - [past, version-history, lead next-words]

words:
  # Their releases are told apart by the second number.
  versioned-by-minor: python go rust php ruby
  well-known-packages: astro bun django electron eslint expo fastapi flask jest npm pnpm prisma pydantic react
    sqlalchemy storybook svelte typescript vite vitest webpack yarn zod
  ordinary-words: next go node express click debug requests time log open
  unread-manifests: Gemfile pom.xml build.gradle build.gradle.kts mix.exs pubspec.yaml setup.py

# What a text calls a package, and what its manifest does.
packages: {node.js: node, nodejs: node, golang: go, next.js: next, nextjs: next, vue.js: vue, tailwind: tailwindcss,
  tailwind css: tailwindcss, angular: '@angular/core', nestjs: '@nestjs/core', sveltekit: '@sveltejs/kit',
  laravel: laravel/framework, express.js: express, nuxt.js: nuxt}
