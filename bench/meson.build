alias_target(
  'bench',
  spritehit,
  shared_module(
    'loops', 'loops.c',
    name_prefix: '',
    # Both libraries are then called alike, through one pointer.
    c_args: cc.get_supported_arguments('-fno-plt'),
    include_directories: public_includes,
    link_with: libspritehit,
    build_by_default: false,
  ),
  executable('decode', 'decode.c', dependencies: inner_dep, build_by_default: false),
  executable('empty', 'empty.c', build_by_default: false),
)
