sources += files(
  'door.c', 'door_rule.c', 'level_names.c', 'level_set.c', 'rule_book.c', 'rule_setup.c',
  'scene_check.c',
)
