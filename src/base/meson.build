sources += files(
  'base64.c', 'error.c', 'escape.c', 'exclusion.c', 'files.c', 'find.c', 'folder.c', 'input.c',
  'memory.c', 'names.c', 'number.c', 'output.c', 'outside.c', 'path.c', 'phrases.c', 'table.c',
  'writer.c',
)
