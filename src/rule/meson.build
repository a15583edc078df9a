sources += files(
  'advice.c', 'among.c', 'body.c', 'clear.c', 'free.c', 'hit.c', 'inside.c', 'kinds.c', 'misses.c',
  'pair_finding.c', 'physics.c', 'present.c', 'readable.c', 'rule_check.c', 'search.c', 'stands.c',
  'unique.c', 'walk/connected.c', 'walk/contacts.c', 'walk/enclosed.c', 'walk/escapable.c',
  'walk/findings.c', 'walk/floor.c', 'walk/leaps.c', 'walk/picture.c', 'walk/places.c',
  'walk/reachable.c', 'walk/room.c', 'walk/route.c', 'walk/starts.c', 'walk/walled.c', 'within.c',
)
