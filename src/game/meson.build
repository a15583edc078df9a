sources += files(
  'account.c', 'checks.c', 'gate.c', 'openings.c', 'survey.c',
)
