sources += files(
  'cause.c', 'loaded_sprite.c', 'pair.c', 'run.c',
)
