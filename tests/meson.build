cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

test_includes = include_directories('.')
support = static_library(
  'support', 'support/cells.c', 'support/reference.c', 'support/testing.c',
  dependencies: [cmocka, core_dep],
)
support_dep = declare_dependency(
  link_with: support,
  include_directories: test_includes,
  dependencies: [cmocka, core_dep],
)

library_tests = {
  'masks': [], 'placement': [], 'distance': [], 'shapes': [], 'exact': [], 'motion': [],
  'answers': [], 'regions': [],
}
wrap_allocations = '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc'
if cc.has_link_argument(wrap_allocations)
  library_tests += {'no_memory': [wrap_allocations]}
endif
foreach name, link_args : library_tests
  test(
    name,
    executable(name, 'core/test_@0@.c'.format(name), dependencies: support_dep, link_args: link_args),
    suite: 'library',
    timeout: 600,
  )
endforeach

test('example', executable('game', '../examples/game.c', dependencies: spritehit_dep), suite: 'library')

if not get_option('command')
  subdir_done()
endif

testdata = meson.project_source_root() / 'testdata'
image_support = files('support/images.c')
foreach folder, names : {'base': ['text'], 'image': ['png_fast', 'damage'], 'cli': ['command']}
  foreach name : names
    test(
      name,
      executable(
        name, folder / 'test_@0@.c'.format(name), image_support,
        dependencies: [support_dep, inner_dep],
      ),
      env: {'SPRITEHIT': spritehit.full_path()},
      depends: spritehit,
      workdir: testdata,
      suite: folder,
      timeout: 600,
    )
  endforeach
endforeach

subdir('fuzz')

# Debian's modules may be for another Python than the first on the PATH, so Debian's own wins.
python = find_program('python3', required: get_option('tests'))
foreach name : ['python3', '/usr/bin/python3']
  candidate = find_program(name, required: false)
  if candidate.found() and run_command(candidate, '-c', 'import jsonschema', check: false).returncode() == 0
    python = candidate
  endif
endforeach
if not python.found()
  subdir_done()
endif

if find_program('nm', required: false).found() and not meson.is_cross_build()
  test('layers', python, args: [files('layers.py'), meson.project_build_root()], depends: inner)
endif

sanitized = get_option('b_sanitize') != 'none'
python_env = {
  'SPRITEHIT': spritehit.full_path(),
  'SPRITEHIT_SANITIZED': sanitized.to_string(),
  'SPRITEHIT_SLOW': (sanitized or get_option('optimization') in ['0', 'g']).to_string(),
  'SPRITEHIT_BUILD': meson.project_build_root(),
  'PYTHONDONTWRITEBYTECODE': '1',
  'PYTHONPATH': meson.current_source_dir() / 'support',
}
python_depends = [spritehit]
if not sanitized and not get_option('b_coverage') and cc.has_function('__libc_malloc')
  python_depends += shared_module('failing_allocator', 'support/failing_allocator.c')
  python_env += {'SPRITEHIT_FAILING_ALLOCATOR': python_depends[1].full_path()}
endif

foreach name : [
  'advice', 'art', 'aseprite', 'baselines', 'batch', 'bodies', 'checks', 'coverage', 'dialects', 'diff',
  'doors', 'hit_boxes', 'lint',
  'draw_order', 'exact', 'frames', 'gamemaker', 'godot', 'godot_art', 'godot_physics', 'html', 'identity', 'images', 'init',
  'install', 'jobs', 'jumps', 'ldtk', 'level_files', 'limits', 'manual', 'no_memory',
  'page_advice', 'page_content', 'pictures', 'privacy',
  'project', 'reports', 'rules', 'scenes', 'schema', 'things', 'tiled', 'typed', 'verdicts',
  'walking',
]
  test(
    name, python,
    args: ['-m', 'unittest', 'test_' + name],
    env: python_env,
    depends: python_depends,
    workdir: meson.current_source_dir() / 'cli',
    suite: {'install': 'install', 'html': 'browser', 'page_content': 'browser'}.get(name, 'cli'),
    timeout: 1200,
  )
endforeach
