sources += files(
  'cause.c', 'crew.c', 'loaded_sprite.c', 'pair.c', 'run.c',
)
