sources += files(
  'project.c',
)
