sources += files(
  'error.c', 'files.c', 'input.c', 'memory.c', 'names.c', 'number.c', 'output.c', 'path.c',
  'table.c', 'writer.c',
)
sources += files(
  'system/posix_files.c', 'system/posix_process.c', 'system/threads.c', 'system/unfinished.c',
)
