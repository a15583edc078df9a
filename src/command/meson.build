sources += files(
  'accept.c', 'batch.c', 'check.c', 'check_art.c', 'commands.c', 'diff.c', 'info.c', 'init.c',
  'latency.c', 'lint.c', 'outline.c', 'pairs.c', 'reach.c', 'scene.c',
)
