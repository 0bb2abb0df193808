version: 1
projects:
  web: .
  api: ../api
sources:
  leanspec:
    specs-dir: docs/specs
check:
  severities:
    import-cycle: error
    duplicate-number: off
