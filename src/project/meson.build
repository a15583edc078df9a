sources += files(
  'game_json.c', 'project.c',
)
