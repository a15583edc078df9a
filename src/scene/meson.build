sources += files(
  'advice.c', 'body.c', 'bounds.c', 'derive.c', 'doors.c', 'draw_order.c', 'findings.c', 'inventory.c', 'label_index.c', 'level_names.c', 'level_set.c',
  'merging.c', 'moves.c', 'nearby.c', 'overview.c', 'owners.c', 'pair_finding.c', 'rule_book.c', 'rule_check.c',
  'rule_setup.c', 'scene_check.c', 'search.c', 'selection.c', 'selector.c', 'stage.c', 'term.c',
)
