version: 2
project_name: spectool

before:
  hooks:
    - go run ./cmd/internal/manual .manual
    - go run ./cmd/internal/licenses .manual/THIRD_PARTY_LICENSES.txt ./cmd/spectool ./plugins/spectool-...

builds:
  - &program
    id: spectool
    binary: spectool
    main: ./cmd/spectool
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    mod_timestamp: "{{ .CommitTimestamp }}"
    ldflags:
      - -s -w
      - -X github.com/spectool/spectool/cmd/internal/version.releaseVersion=v{{ .Version }}
      - -X github.com/spectool/spectool/cmd/internal/version.releaseCommit={{ .FullCommit }}
  - { <<: *program, id: beads, binary: spectool-source-beads, main: ./plugins/spectool-source-beads }
  - { <<: *program, id: backlog, binary: spectool-source-backlog, main: ./plugins/spectool-source-backlog }
  - { <<: *program, id: html, binary: spectool-renderer-html, main: ./plugins/spectool-renderer-html }
  - { <<: *program, id: svg, binary: spectool-renderer-svg, main: ./plugins/spectool-renderer-svg }
  - { <<: *program, id: png, binary: spectool-renderer-png, main: ./plugins/spectool-renderer-png }

archives:
  - formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [zip] }
    files:
      - LICENSE
      - README.md
      - { src: .manual/THIRD_PARTY_LICENSES.txt, strip_parent: true }
      - { src: .manual/completions/*, dst: completions, strip_parent: true }
      - { src: .manual/man/*, dst: man/man1, strip_parent: true }

changelog:
  disable: true
