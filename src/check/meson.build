sources += files(
  'batch.c', 'cache.c', 'findings.c', 'info.c', 'labels.c', 'latency.c', 'matchup.c', 'operands.c',
  'pair.c', 'reel.c', 'role.c', 'run.c', 'scenes.c', 'selection.c', 'source.c', 'stage.c',
)
