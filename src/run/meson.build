sources += files(
  'baseline.c', 'baseline_file.c', 'cause.c', 'crew.c', 'loaded_sprite.c', 'pair.c', 'run.c',
)
