sources += files(
  'advice.c', 'body.c', 'derive.c', 'findings.c', 'inventory.c', 'label_index.c', 'level_set.c',
  'moves.c', 'nearby.c', 'overview.c', 'pair_finding.c', 'rule_book.c', 'rule_check.c',
  'scene_check.c', 'search.c', 'selection.c', 'selector.c', 'stage.c', 'term.c',
)
