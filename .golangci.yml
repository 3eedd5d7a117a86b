version: "2"

run:
  tests: true
  allow-serial-runners: true

linters:
  default: standard
  enable: [depguard, errorlint, gocritic, nilerr, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
  settings:
    depguard:
      rules:
        fyne-only-in-gui:
          files: ["$all", "!**/gui/**"]
          deny:
            - { pkg: fyne.io, desc: only gui imports Fyne }
        front-ends-call-workspace:
          files: ["**/gui/**", "**/cmd/**"]
          deny:
            - { pkg: icdesk/store, desc: front ends reach storage through workspace }
            - { pkg: go.etcd.io/bbolt, desc: front ends reach storage through workspace }
        never-call-back:
          files: ["**/classifier/**", "**/store/**", "**/assets/**", "**/internal/report/**", "**/internal/codebook/**", "**/internal/exchange/**"]
          deny:
            - { pkg: icdesk/internal/workspace, desc: imports point down from workspace }
            - { pkg: icdesk/gui, desc: imports point down from gui }
        classifier-keeps-no-files:
          files: ["**/classifier/**", "!$test"]
          deny:
            - { pkg: os$, desc: the classifier touches no files }
            - { pkg: icdesk/store, desc: the classifier touches no files }
            - { pkg: go.etcd.io/bbolt, desc: the classifier touches no files }
        children-never-import-parents:
          files: ["**/classifier/*/*.go", "**/store/*/*.go", "**/gui/*/*.go"]
          deny:
            - { pkg: icdesk/classifier$, desc: a sub-package never imports its parent }
            - { pkg: icdesk/store$, desc: a sub-package never imports its parent }
            - { pkg: icdesk/gui$, desc: a sub-package never imports its parent }
        offline:
          files: ["$all"]
          deny:
            - { pkg: net$, desc: ICDesk has no network code }
            - { pkg: net/http, desc: ICDesk has no network code }

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
