sources += files(
  'inventory.c', 'label_index.c', 'selector.c', 'tally.c', 'term.c',
)
