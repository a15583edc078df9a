- id: spritehit-scene
  name: spritehit scene
  description: Validates changed scenes and Tiled maps. Give maps their rules in args.
  entry: spritehit scene --optional a
  language: system
  files: \.(scene\.json|tmx|tmj)$
  # One run sees all the files, and gives one total.
  require_serial: true
