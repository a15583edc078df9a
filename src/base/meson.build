sources += files(
  'base64.c', 'error.c', 'escape.c', 'files.c', 'find.c', 'input.c', 'memory.c', 'names.c',
  'number.c', 'output.c', 'path.c', 'table.c', 'walk.c', 'writer.c',
)
sources += files(
  'system/posix_files.c', 'system/posix_process.c', 'system/threads.c', 'system/unfinished.c',
)
