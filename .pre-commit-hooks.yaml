- id: gridkeep-check
  name: gridkeep check
  description: Proves that levels can be won, and cannot be lost by accident.
  entry: gridkeep check
  language: rust
  files: '(?i)\.(tmx|tmj|ldtk)$'
  # It shares the files among threads itself.
  require_serial: true
