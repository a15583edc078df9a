cli_sources = files(
  'arguments.c', 'execute.c', 'generate.c', 'help.c', 'main.c', 'man_page.c', 'options.c', 'spelling.c',
)
