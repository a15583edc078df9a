sources += files(
  'bounds.c', 'derive.c', 'draw_order.c', 'nearby.c', 'overview.c', 'owners.c', 'roles.c',
  'selection.c', 'stage.c', 'things.c',
)
