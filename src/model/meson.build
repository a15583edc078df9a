sources += files(
  'art.c', 'game.c', 'rule.c', 'scene.c', 'tile_layer.c',
)
