- id: spritehit-check
  name: spritehit check
  description: Checks all the levels of the game against its spritehit.json.
  entry: spritehit check
  language: system
  # A changed tileset or a deleted level can break levels that the commit does not touch.
  pass_filenames: false
  always_run: true
- id: spritehit-scene
  name: spritehit scene
  description: Validates changed scenes and levels. Give levels their rules in args.
  entry: spritehit scene --optional a
  language: system
  files: \.(scene\.json|tmx|tmj|ldtk|ldtkl|tscn)$|(^|/)rooms/.*\.yy$
  # One run sees all the files, and gives one total.
  require_serial: true
