sources += files(
  'clear.c', 'connected.c', 'enclosed.c', 'hit.c', 'inside.c', 'kinds.c', 'misses.c', 'reachable.c',
  'stands.c', 'unique.c', 'walk.c', 'walk_picture.c', 'walking.c',
)
