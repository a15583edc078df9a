sources += files(
  'batch.c', 'commands.c', 'each_frame.c', 'info.c', 'latency.c', 'lint.c', 'outline.c', 'pairs.c',
  'reach.c', 'scene.c',
)
