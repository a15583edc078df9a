sources += files(
  'columns.c', 'console.c', 'csv.c', 'escape.c', 'gallery.c', 'github.c', 'json.c', 'junit.c',
  'printer.c', 'report.c', 'text.c',
)
