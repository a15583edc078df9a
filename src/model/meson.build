sources += files(
  'rule.c', 'scene.c', 'tile_layer.c',
)
