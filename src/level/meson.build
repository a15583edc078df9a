sources += files(
  'inventory.c', 'level.c', 'tiled/cells.c', 'tiled/draft.c', 'tiled/from_json.c', 'tiled/map.c',
  'tiled/objects.c', 'tiled/projection.c', 'tiled/tileset.c',
)
