sources += files(
  'inventory.c', 'level.c', 'operands.c', 'tiled/cells.c', 'tiled/from_json.c', 'tiled/labels.c',
  'tiled/map.c', 'tiled/objects.c', 'tiled/projection.c', 'tiled/tiles.c', 'tiled/tileset.c',
  'tiled/world.c',
)
