sources += files(
  'blocks.c', 'canvas.c', 'painter.c', 'panel.c',
)
