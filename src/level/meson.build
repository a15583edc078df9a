sources += files(
  'godot/nodes.c', 'godot/paths.c', 'godot/resources.c', 'godot/shapes.c', 'godot/sprites.c',
  'godot/canvas.c', 'godot/labels.c', 'godot/project.c', 'godot/tile_labels.c', 'godot/transforms.c',
  'godot/text.c', 'godot/textures.c', 'godot/tiles.c', 'godot/tree.c',
  'ldtk/cells.c', 'ldtk/entities.c', 'ldtk/levels.c', 'ldtk/project.c', 'level.c', 'operands.c',
  'parts.c', 'tiled/cells.c', 'tiled/from_json.c', 'tiled/labels.c', 'tiled/map.c',
  'tiled/objects.c', 'tiled/projection.c', 'tiled/tiles.c', 'tiled/tileset.c', 'tiled/world.c',
  'tiled/classes.c',
)
sources += files('stand_in.c')
