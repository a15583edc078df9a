sources += files(
  'advice.c', 'change.c', 'error.c', 'fault.c', 'fields.c', 'frame.c', 'image.c', 'kinds.c',
  'lint.c', 'omission.c', 'outline.c', 'pair.c', 'pair_picture.c', 'pair_words.c', 'places.c',
  'reach.c', 'remark.c', 'rule.c', 'sprite.c', 'summary.c',
)
