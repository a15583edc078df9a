sources += files(
  'inventory.c', 'label_index.c', 'selector.c', 'term.c',
)
