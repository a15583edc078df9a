sources += files(
  'columns.c', 'console.c', 'csv.c', 'gallery.c', 'github.c', 'hit_boxes.c', 'html/cards.c',
  'html/drawing.c', 'html/head.c', 'html/page.c', 'html/pictures.c', 'html/shelf.c',
  'html/views.c', 'json.c', 'junit.c', 'printer.c', 'report.c', 'sarif.c', 'text.c',
)

# The scripts become one module in the page. A question mark is escaped as it could start a trigraph.
fs = import('fs')
scripts = []
foreach name : ['shelf', 'drawing', 'canvas', 'map', 'accept', 'page']
  scripts += fs.read('html' / name + '.js')
endforeach
page_texts = {
  'style': fs.read('html/page.css'),
  'script': ''.join(scripts),
}
page_assets = configuration_data()
foreach name, text : page_texts
  escaped = text.replace('\\', '\\\\').replace('"', '\\"').replace('?', '\\?').replace('\r', '')
  page_assets.set(name, escaped.replace('\n', '",\n    "'))
endforeach
configure_file(input: 'html/page_assets.h.in', output: 'page_assets.h', configuration: page_assets)
