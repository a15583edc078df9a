sources += files(
  'baseline.c', 'baseline_file.c', 'findings.c', 'merging.c',
)
