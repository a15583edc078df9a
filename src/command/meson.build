sources += files(
  'batch.c', 'commands.c', 'info.c', 'latency.c', 'pairs.c', 'scene.c',
)
