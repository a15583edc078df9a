sources += files(
  'batch/csv.c', 'batch/jsonl.c', 'batch/lines.c', 'batch/rows.c', 'batch/words.c', 'document.c',
  'expect.c', 'fit.c', 'godot/paths.c', 'godot/project.c', 'godot/resources.c', 'godot/text.c',
  'godot/textures.c', 'json.c', 'json_parse.c', 'keys.c', 'shapes.c', 'spec.c', 'spec_json.c',
  'spec_text.c', 'xml.c',
)
