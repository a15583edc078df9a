sources += files(
  'cause.c', 'crew.c', 'loaded_sprite.c', 'moves.c', 'pair.c', 'run.c',
)
