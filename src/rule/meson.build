sources += files('clear.c', 'hit.c', 'inside.c', 'kinds.c', 'misses.c', 'stands.c', 'unique.c')
