sources += files(
  'background.c', 'changes.c', 'difference.c', 'each_frame.c', 'files.c', 'hit_box.c', 'lint.c',
  'work.c',
)
