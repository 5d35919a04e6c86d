version: "2"

run:
  # Several runs may share one machine.
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - revive
    - unconvert
    - unparam
  settings:
    errcheck:
      # A report that cannot be written has nowhere to say so.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (*github.com/fatih/color.Color).Fprint
        - (*github.com/fatih/color.Color).Fprintf
        - (*github.com/fatih/color.Color).Fprintln
    revive:
      rules:
        - name: exported
          arguments: [disable-stuttering-check]
        - name: package-comments

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
