# The words that bear on commands. common.yml explains the sections.
cues:
  command-past:
    words: removed deprecated legacy formerly previously no\slonger renamed replaced
    parts: 已删除 已移除 废弃 削除 廃止 삭제
  command-planned: {words: 'planned future todo yet add\s(?:\w+\s){0,2}(?:scripts?|targets?)'}
  command-hedge:
    words: etc (?:if|when|where)\s(?:\w+\s){0,3}(?:exists?|present|available|configured|defined|applicable|implemented|supported|provided|added|set\sup|has|using|uses)
      (?:not|n['’]t)\s(?:exist|defined|available|configured) or\s(?:similar|equivalent) depending typically usually
      (?:other|another|separate|upstream|their|your)\s(?:repo|project) (?:their|host)\s(?:app|application|crate)
    parts: 不存在 如果 場合 경우
  # Steps after which a block's commands run on other files than the project's.
  leaves-the-project:
    regex: '\b(?:ssh|clone|curl|wget|unzip|tar|mktemp|scp|worktree|download|throwaway)\b|\bexec -\w*t|\b(?:create|new|init)\b|\bcd +["~$/<]'
  logs-in-elsewhere: {regex: '\bssh |\bon the (?:\w+ )?(?:server|vps)\b'}
  works-in-source: {regex: '\b(?:cd|from|inside|within|workdir)(?: the)? [`./]*src/?(?![\w/])'}
  test-folder: {regex: '(?:^|/)(?:tests?|spec|dummy|\.devcontainer)/'}
  in-a-part: {regex: '\b(?:cd|within|inside|each|per|individual|director(?:y|ies)|folders?|packages?|workspaces?)\b|目录'}

readings:
  command:
    - illustration
    - [past, command-past, before intro after]
    - [planned, command-planned, before intro after]
    - [hedged, command-hedge, before intro after]
    - [forbids, forbidden-after, before intro after]
    - [elsewhere, address, before intro]
    - [elsewhere, named-repository, after]
    - [hedged, sample-section, heading]

words:
  shell-languages: bash sh shell zsh fish console terminal shell-session powershell pwsh cmd
  script-runners: bash sh zsh source python python3 node tsx ts-node ruby php pwsh bun deno
  # These start the command that follows. A `+` stands for a space.
  launchers: npx bunx uvx pnpm+exec pnpm+dlx bundle+exec python+-m python3+-m pipx+run
  # Programs whose path arguments must exist already, and those that make theirs.
  readers: cd cat pytest go source mypy pyright
  makers: mkdir touch cp mv tee echo git >
  english: a an the it this that these them your my sure sense use of to is are for in on and or not with as be do
    changes target targets task tasks script scripts command name recipe foo bar xxx x
  # Names that projects give to scripts, and that no well-known package gives to a program.
  script-names: analyze bench benchmark build bump bundle check clean codegen compile coverage debug dev docs e2e fix
    deploy fmt format generate lint migrate precommit prepare preview quality release report reset seed start test tests typecheck
    type-check check-types validate verify watch
  script-qualifiers: all full ci unit integration prod local quick fast only write web app api db
  # A name with one of these parts, or with only those, is for the reader to fill in.
  stand-in-targets: my your some foo bar baz xxx xyz name specific file
  kinds-of-target: a b x y n bin binary crate env environment extra feat feature group module package path pkg profile project
    service session subproject target to workspace affected changed relevant container svc extras features provider submodule
    artifact id dir failed
  any-script: app example file index manage program project script solution snippet test debug repro scratch temp tmp
  any-folder: dir directory folder path project repo repository root the to workspace worktree worktrees module package pkg
    subdir submodule
  application-stubs: rails rake dev bundle importmap jobs
