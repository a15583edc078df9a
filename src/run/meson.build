sources += files(
  'baseline.c', 'cause.c', 'loaded_sprite.c', 'pair.c', 'run.c',
)
