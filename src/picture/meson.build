sources += files(
  'blocks.c', 'canvas.c', 'panel.c',
)
