sources += files(
  'art.c', 'body.c', 'census.c', 'doors.c', 'exceptions.c', 'habits.c', 'jump.c', 'learn.c',
  'passages.c', 'project_text.c', 'starts.c', 'study.c', 'tiles.c', 'trial.c', 'walls.c',
  'words.c',
)
