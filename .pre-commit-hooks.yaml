- id: gridwright-check
  name: gridwright check
  description: Checks the level files that a commit changes. Needs gridwright on the PATH.
  entry: gridwright check --quiet
  language: system
  files: (^|/)levels/.*\.toml$|\.(xsb|sok|slc|fumen)$
  exclude: (^|/)gridwright\.toml$
  require_serial: true
