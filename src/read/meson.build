sources += files(
  'atlas.c', 'atlas_gdx.c', 'atlas_json.c', 'atlas_xml.c', 'document.c', 'expect.c', 'json.c',
  'keys.c', 'rules.c', 'scene.c', 'scene_json.c', 'spec.c', 'spec_json.c', 'spec_text.c',
  'tile_fit.c', 'xml.c', 'batch/csv.c', 'batch/jsonl.c', 'batch/lines.c', 'batch/rows.c',
  'batch/words.c', 'tiled/cells.c', 'tiled/draft.c', 'tiled/from_json.c', 'tiled/inventory.c',
  'tiled/map.c', 'tiled/objects.c', 'tiled/projection.c', 'tiled/tileset.c',
)
