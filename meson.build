project(
  'spritehit', 'c',
  version: '0.4.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'b_ndebug=if-release', 'warning_level=3'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla'),
  # GCC otherwise clears small structs with an instruction that takes long to start.
  cc.get_supported_arguments('-mstringop-strategy=libcall'),
  language: 'c',
)
libm = cc.find_library('m', required: false)
public_includes = include_directories('include')
includes = [public_includes, include_directories('src')]

is_windows = host_machine.system() == 'windows'
is_embedded = meson.is_subproject() or get_option('python')

subdir('src/core')
subdir('bindings')

if is_embedded
  subdir_done()
endif

install_headers('include/spritehit/spritehit.h', subdir: 'spritehit')
import('pkgconfig').generate(
  libspritehit,
  name: 'spritehit',
  description: 'Exact collision checks for placed sprites',
  libraries_private: libm,
)

if get_option('command')
  subdir('src')
  spritehit = executable(
    'spritehit', cli_sources, system_resources,
    dependencies: inner_dep,
    install: true,
  )
  install_subdir('docs', strip_directory: true, install_dir: get_option('datadir') / 'doc/spritehit')
  subdir('data')
  if not meson.is_cross_build()
    subdir('bench')
  endif
endif
subdir('tests')
