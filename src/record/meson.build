sources += files(
  'error.c', 'fields.c', 'image.c', 'kinds.c', 'miss.c', 'pair.c', 'pair_picture.c', 'pair_words.c',
  'phrases.c', 'rule.c', 'sprite.c', 'summary.c',
)
