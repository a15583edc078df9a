cli_sources = files(
  'arguments.c', 'commands.c', 'generate.c', 'help.c', 'main.c', 'man_page.c', 'options.c',
  'safeguard.c',
)
