sources += files(
  'bmp.c', 'bmp_runs.c', 'compositor.c', 'image.c', 'jpeg.c', 'memo.c', 'png.c', 'png_chunks.c', 'png_fast.c',
  'png_rows.c', 'png_write.c', 'private.c', 'qoi.c', 'sink.c', 'stb.c', 'stb_library.c', 'tga.c',
)
sources += unlisted['gif'].found() ? files('gif.c') : []
sources += libwebp.found() ? files('webp.c') : []
