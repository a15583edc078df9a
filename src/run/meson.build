sources += files(
  'baseline.c', 'cause.c', 'crew.c', 'loaded_sprite.c', 'pair.c', 'run.c',
)
