sources += files(
  'collisions.c', 'findings.c', 'label_index.c', 'loaded_scene.c', 'misses.c', 'overview.c',
  'rule_check.c', 'scene_check.c', 'search.c', 'selection.c', 'selector.c',
)
