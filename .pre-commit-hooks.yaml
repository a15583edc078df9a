- id: spritehit-check
  name: spritehit check
  description: Checks all the levels of the game against its spritehit.json.
  entry: spritehit check
  language: system
  # A changed tileset or a deleted level can break levels that the commit does not touch.
  pass_filenames: false
  always_run: true
