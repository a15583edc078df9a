sources += files(
  'baseline.c', 'baseline_file.c', 'exact_words.c', 'finding.c', 'findings.c', 'identity.c',
  'ids.c', 'matching.c', 'merging.c', 'pass.c', 'surroundings.c',
)
