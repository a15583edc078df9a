- id: spritehit-scene
  name: spritehit scene
  description: Validates changed scenes and Tiled maps. Give maps their rules in args.
  entry: spritehit scene
  language: system
  files: \.(scene\.json|tmx|tmj)$
  # One run sees all the files, so that a glob need match in only one of them.
  require_serial: true
