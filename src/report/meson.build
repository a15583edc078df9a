sources += files(
  'columns.c', 'console.c', 'csv.c', 'gallery.c', 'github.c', 'html.c', 'json.c', 'junit.c',
  'printer.c', 'report.c', 'text.c',
)
