fuzz_support = static_library(
  'fuzz_support', 'fuzz.c', image_support,
  include_directories: test_includes,
  dependencies: inner_dep,
)
foreach name : ['aseprite', 'atlas', 'gamemaker', 'godot', 'image', 'ldtk', 'png_fast', 'rows', 'scene', 'sprite', 'tiled']
  target = executable(
    'fuzz_' + name, name + '.c', get_option('fuzz') ? [] : 'replay.c',
    include_directories: test_includes,
    dependencies: inner_dep,
    link_with: fuzz_support,
    link_args: get_option('fuzz') ? ['-fsanitize=fuzzer'] : [],
  )
  test(
    name, find_program('replay_corpus'),
    args: [target.full_path(), name],
    depends: target,
    suite: 'corpus',
    timeout: 600,
  )
endforeach
