cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

test_includes = include_directories('.')
support = static_library(
  'support', 'support/reference.c', 'support/testing.c',
  dependencies: [cmocka, core_dep],
)
support_dep = declare_dependency(
  link_with: support,
  include_directories: test_includes,
  dependencies: [cmocka, core_dep],
)

library_tests = {'masks': [], 'placement': [], 'distance': [], 'shapes': [], 'motion': []}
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
