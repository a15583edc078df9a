flat = files('flat.c')

if host_machine.system() == 'wasi'
  exported = []
  foreach name : [
    'malloc', 'free', 'flat_check', 'spritehit_mask_from_rgba', 'spritehit_mask_free',
    'spritehit_mask_count', 'spritehit_masks_overlap', 'spritehit_masks_overlap_area',
    'spritehit_status_message',
  ]
    exported += '-Wl,--export=' + name
  endforeach
  executable(
    'library', flat, 'js/library.c',
    dependencies: spritehit_dep,
    link_args: ['-mexec-model=reactor'] + exported,
  )
endif

if get_option('python')
  python = import('python').find_installation(pure: false)
  python.install_sources(
    'python/spritehit/__init__.py', 'python/spritehit/_native.pyi', 'python/spritehit/py.typed',
    subdir: 'spritehit',
  )
  shared_module(
    '_native', flat, 'python/native.c',
    name_prefix: '',
    name_suffix: is_windows ? 'pyd' : 'abi3.so',
    # Python's slots hold functions as data.
    override_options: 'warning_level=2',
    dependencies: [spritehit_dep, python.dependency(include_type: 'system')],
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: python.get_install_dir(subdir: 'spritehit'),
  )
endif
