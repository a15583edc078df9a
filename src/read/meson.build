sources += files(
  'batch/csv.c', 'batch/jsonl.c', 'batch/lines.c', 'batch/rows.c', 'batch/words.c', 'document.c',
  'expect.c', 'fit.c', 'json.c', 'keys.c', 'project.c', 'rules.c', 'scene.c', 'scene_json.c', 'shapes.c',
  'spec.c', 'spec_json.c', 'spec_text.c', 'tile_layer.c', 'xml.c',
)
