version: "2"

run:
  allow-serial-runners: true

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - lll
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
  settings:
    gocognit:
      min-complexity: 35
    lll:
      line-length: 140
    nolintlint:
      require-explanation: true
      require-specific: true
    # The direction of imports: see docs/architecture.md.
    depguard:
      rules:
        sdk:
          list-mode: lax
          files: ["${base-path}/sdk/**"]
          allow: [github.com/spectool/spectool/sdk]
          deny:
            - { pkg: github.com/spectool/spectool, desc: sdk imports nothing else of ours }
        core:
          list-mode: lax
          files: ["${base-path}/core/**", "!$test", "!**/asktest/**", "!**/replay/**"]
          allow: [github.com/spectool/spectool/sdk, github.com/spectool/spectool/core]
          deny:
            - { pkg: github.com/spectool/spectool, desc: core imports only sdk }
        graph:
          list-mode: lax
          files:
            - ${base-path}/core/*.go
            - ${base-path}/core/internal/list/**
            - ${base-path}/core/internal/names/**
          allow:
            - github.com/spectool/spectool/sdk$
            - github.com/spectool/spectool/core$
            - github.com/spectool/spectool/sdk/digraph
            - github.com/spectool/spectool/core/internal/list
            - github.com/spectool/spectool/core/internal/names
          deny:
            - { pkg: github.com/spectool/spectool, desc: the graph and its algorithms import only sdk }
            - { pkg: os, desc: the graph knows no files }
        query:
          list-mode: lax
          files: ["${base-path}/core/query/**", "${base-path}/core/report/**"]
          deny:
            - { pkg: github.com/spectool/spectool/core/internal, desc: query imports only sdk and core }
            - { pkg: github.com/spectool/spectool/core/engine, desc: query imports only sdk and core }
        questions:
          list-mode: lax
          files: ["${base-path}/core/internal/**", "!$test", "!**/asktest/**", "!**/replay/**"]
          deny:
            - { pkg: github.com/spectool/spectool/core/engine, desc: the engine imports the questions }
            - { pkg: github.com/spectool/spectool/core/internal/questions, desc: one question asks another through its session }
        sources:
          list-mode: lax
          files: ["${base-path}/sources/**"]
          allow: [github.com/spectool/spectool/sdk, github.com/spectool/spectool/sources/internal]
          deny:
            - { pkg: github.com/spectool/spectool, desc: a source imports only sdk and sources/internal }
        renderers:
          list-mode: lax
          files: ["${base-path}/renderers/**"]
          allow: [github.com/spectool/spectool/sdk, github.com/spectool/spectool/renderers/internal]
          deny:
            - { pkg: github.com/spectool/spectool, desc: a renderer imports only sdk and renderers/internal }
        plugins:
          list-mode: lax
          files: ["${base-path}/plugins/**"]
          deny:
            - { pkg: github.com/spectool/spectool/cmd, desc: plugins does not import cmd }
            - { pkg: github.com/spectool/spectool/core, desc: plugins does not import core }
        external-plugins:
          list-mode: lax
          files: ["${base-path}/plugins/spectool-*/**", "${base-path}/plugins/internal/graphviz/**"]
          allow:
            - github.com/spectool/spectool/sdk
            - github.com/spectool/spectool/renderers/dot
            - github.com/spectool/spectool/plugins/internal/graphviz
          deny:
            - { pkg: github.com/spectool/spectool, desc: an external plugin uses only the public sdk and the dot renderer }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/spectool/spectool]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
