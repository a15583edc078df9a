sources += files(
  'bounds.c', 'derive.c', 'draw_order.c', 'nearby.c', 'overview.c', 'owners.c', 'selection.c',
  'stage.c',
)
