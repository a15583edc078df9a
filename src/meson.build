# The command. The library, in core/, needs none of this.
static = get_option('static_deps')
command_args = ['-D_GNU_SOURCE', '-DVERSION="@0@"'.format(meson.project_version())]

# These have no pkg-config file on some systems.
unlisted = {}
foreach name, header : {'csv': 'csv.h', 'deflate': 'libdeflate.h', 'gif': 'gif_lib.h'}
  required = name == 'gif' ? get_option('gif') : true
  found = cc.find_library(name, has_headers: header, required: required)
  archive = found.found() and static ? cc.find_library(name, static: true, required: false) : found
  unlisted += {name: archive.found() ? archive : found}
endforeach

# Its archive has a name of its own, which its pkg-config file does not give.
yajl = static ? cc.find_library('yajl_s', static: true, required: false) : dependency('', required: false)
yajl = yajl.found() ? yajl : dependency('yajl', version: '>=2')

libpng = dependency('libpng', version: '>=1.6', static: static)
libwebp = dependency('libwebpdemux', required: get_option('webp'), static: static)
libzstd = dependency('libzstd', required: get_option('zstd'), static: static)
stb = dependency('stb', include_type: 'system').partial_dependency(compile_args: true)

foreach name, library : {'GIF': unlisted['gif'], 'WEBP': libwebp, 'ZSTD': libzstd}
  command_args += library.found() ? ['-DHAVE_' + name] : []
endforeach

command_deps = [
  core_dep, libpng, libwebp, libzstd, stb, unlisted['csv'], unlisted['deflate'], unlisted['gif'],
  dependency('expat', static: static), yajl,
  host_machine.system() == 'wasi' ? [] : dependency('threads'),
]

sources = []
# From the lowest to the highest. A folder may use only those before it, which tests/layers.py holds it to.
foreach folder : [
  'base', 'base/system', 'image', 'read', 'asset', 'model', 'level', 'select', 'project', 'picture',
  'record', 'run', 'stage', 'finding', 'art', 'rule', 'check', 'game', 'init', 'report', 'command',
]
  subdir(folder)
endforeach

# All but cli/, for the command, the tests and the benchmark.
inner = static_library('inner', sources, c_args: command_args, dependencies: command_deps)
inner_dep = declare_dependency(
  link_with: inner,
  compile_args: command_args,
  link_args: libwebp.found() and not meson.is_cross_build() ? cc.get_supported_link_arguments('-Wl,--wrap=WebPSafeMalloc') : [],
  dependencies: command_deps,
)

subdir('cli')
