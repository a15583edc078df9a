- id: spritehit-scene
  name: spritehit scene
  description: Validates changed scenes and levels. Give levels their rules in args.
  entry: spritehit scene --optional a
  language: system
  files: \.(scene\.json|tmx|tmj|ldtk|ldtkl|tscn)$
  # One run sees all the files, and gives one total.
  require_serial: true
