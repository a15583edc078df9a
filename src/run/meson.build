sources += files(
  'loaded_sprite.c', 'pair.c', 'run.c',
)
