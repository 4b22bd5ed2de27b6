- id: gridkeep-check
  name: gridkeep check
  description: Proves that levels can be won, and cannot be lost by accident.
  # Most scenes of a Godot project are no levels.
  entry: gridkeep check --skip-non-levels
  language: rust
  files: '(?i)\.(tmx|tmj|ldtk|ldtkl|maze|pgm|pbm|ppm|xsb|sok|tscn|p8)$'
  # It shares the files among threads itself.
  require_serial: true
- id: gridkeep-check-all
  name: gridkeep check, all levels
  description: Checks the folders in `args` when a level, a tileset, a template or a legend changes.
  entry: gridkeep check
  language: rust
  files: '(?i)(\.(tmx|tmj|tsx|tsj|tx|tj|tiled-project|ldtk|ldtkl|json|txt|maze|map|pgm|pbm|ppm|yaml|yml|xsb|sok|tscn|tres|scn|p8|csv)|gridkeep\.toml)$'
  pass_filenames: false
  args: [.]
