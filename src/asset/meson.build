sources += files(
  'aseprite/chunks.c', 'aseprite/compose.c', 'aseprite/format.c', 'aseprite/palette.c', 'asset.c',
  'atlas/aseprite_meta.c', 'atlas/frames.c', 'atlas/gdx.c', 'atlas/json.c', 'atlas/plist.c',
  'atlas/sheets.c', 'atlas/sprite_frames.c', 'atlas/xml.c', 'cache.c', 'folder.c', 'formats.c',
  'frame_choice.c', 'frame_set.c', 'gamemaker/format.c', 'gamemaker/resource.c', 'grid.c',
  'neighbours.c', 'slices.c', 'tags.c',
)
