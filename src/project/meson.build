sources += files(
  'art_json.c', 'game_json.c', 'project.c',
)
