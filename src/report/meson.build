sources += files(
  'columns.c', 'console.c', 'csv.c', 'escape.c', 'fields.c', 'github.c', 'json.c', 'junit.c',
  'phrases.c', 'printer.c', 'report.c', 'text.c', 'picture/blocks.c', 'picture/canvas.c',
  'picture/depict.c', 'picture/gallery.c', 'picture/panel.c',
)
