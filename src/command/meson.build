sources += files(
  'accept.c', 'batch.c', 'check.c', 'commands.c', 'each_frame.c', 'info.c', 'init.c', 'latency.c',
  'lint.c', 'outline.c', 'pairs.c', 'reach.c', 'scene.c',
)
