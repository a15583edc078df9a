sources += files(
  'game.c', 'rule.c', 'scene.c', 'tile_layer.c',
)
