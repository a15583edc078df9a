sources += files(
  'census.c', 'doors.c', 'draft.c', 'game.c', 'habits.c', 'layout.c', 'learn.c', 'player.c',
  'tiles.c', 'trial.c', 'vocabulary.c', 'walls.c',
)
