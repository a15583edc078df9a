sources += files(
  'baseline.c', 'baseline_file.c', 'finding.c', 'findings.c', 'identity.c', 'merging.c', 'pass.c',
)
