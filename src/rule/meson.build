sources += files(
  'advice.c', 'body.c', 'clear.c', 'hit.c', 'inside.c', 'kinds.c', 'misses.c', 'pair_finding.c',
  'rule_check.c', 'search.c', 'stands.c', 'unique.c', 'walk/connected.c', 'walk/enclosed.c',
  'walk/findings.c', 'walk/picture.c', 'walk/places.c', 'walk/reachable.c',
)
