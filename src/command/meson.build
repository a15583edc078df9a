sources += files(
  'batch.c', 'commands.c', 'each_frame.c', 'info.c', 'latency.c', 'pairs.c', 'scene.c',
)
