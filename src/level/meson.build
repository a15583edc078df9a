sources += files(
  'gamemaker/instances.c', 'gamemaker/masks.c', 'gamemaker/pose.c', 'gamemaker/project.c',
  'gamemaker/room.c', 'gamemaker/tiles.c', 'gamemaker/variables.c', 'godot/canvas.c',
  'godot/labels.c', 'godot/nodes.c', 'godot/shapes.c', 'godot/sprites.c', 'godot/textures.c',
  'godot/tile_labels.c', 'godot/tiles.c', 'godot/transforms.c', 'godot/tree.c', 'ldtk/cells.c',
  'ldtk/entities.c', 'ldtk/levels.c', 'ldtk/project.c', 'level.c', 'operands.c', 'own/jump.c',
  'own/rules.c', 'own/scene.c', 'parts.c', 'stand_in.c', 'tiled/cells.c', 'tiled/classes.c',
  'tiled/from_json.c', 'tiled/labels.c', 'tiled/map.c', 'tiled/objects.c', 'tiled/projection.c',
  'tiled/tiles.c', 'tiled/tileset.c', 'tiled/world.c',
)
