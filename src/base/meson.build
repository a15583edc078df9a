sources += files(
  'clash.c', 'error.c', 'input.c', 'memory.c', 'names.c', 'number.c', 'output.c', 'path.c', 'system.c',
  'table.c', 'writer.c',
)
