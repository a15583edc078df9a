datadir = get_option('datadir')
install_data('project.schema.json', 'scene.schema.json', install_dir: datadir / 'spritehit')

# The command writes these itself, from its table of options.
if meson.can_run_host_binaries()
  foreach what, place : {
    'man': [get_option('mandir') / 'man1', 'spritehit.1'],
    'bash': [datadir / 'bash-completion/completions', 'spritehit'],
    'zsh': [datadir / 'zsh/site-functions', '_spritehit'],
    'fish': [datadir / 'fish/vendor_completions.d', 'spritehit.fish'],
  }
    custom_target(
      what,
      command: [spritehit, '--generate', what],
      capture: true,
      output: place[1],
      install: true,
      install_dir: place[0],
    )
  endforeach
endif
