sources += files(
  'findings.c', 'loaded_scene.c', 'name_index.c', 'rule_check.c',
)
