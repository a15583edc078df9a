sources += files(
  'asset.c', 'atlas/frames.c', 'atlas/gdx.c', 'atlas/json.c', 'atlas/sheets.c', 'atlas/xml.c',
  'cache.c', 'formats.c', 'frame_choice.c', 'frame_set.c',
)
