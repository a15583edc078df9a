# The command's libraries, for systems that have no packages of them. scripts/package puts this beside
# their sources, and installs into a prefix of its own.
project('libraries', 'c', default_options: ['buildtype=release', 'b_ndebug=true', 'warning_level=0'])

add_project_arguments('-w', '-D_GNU_SOURCE', language: 'c')
configure_file(input: 'libpng1.6/scripts/pnglibconf.h.prebuilt', output: 'pnglibconf.h', copy: true)
run_command('ln', '-sfn', 'api', 'yajl/src/yajl', check: true)
configure_file(output: 'expat_config.h', configuration: {
  'BYTEORDER': 1234, 'XML_CONTEXT_BYTES': 1024, 'XML_DTD': 1, 'XML_GE': 1, 'XML_NS': 1,
} + (host_machine.system() == 'windows' ? {} : {'HAVE_ARC4RANDOM_BUF': 1}))
install_headers(meson.current_build_dir() / 'pnglibconf.h')
install_headers('yajl/src/api/yajl_common.h', 'yajl/src/api/yajl_parse.h', subdir: 'yajl')
install_headers('libwebp/src/webp/decode.h', 'libwebp/src/webp/demux.h', 'libwebp/src/webp/mux_types.h',
                'libwebp/src/webp/types.h', subdir: 'webp')

# Each has its folder, the globs of its sources, its headers and its arguments. zlib and libpng take
# TARGET_OS_MAC for Mac OS 9.
not_classic = host_machine.system() == 'darwin' ? ['-fno-define-target-os-macros'] : []
pkg = import('pkgconfig')
foreach name, parts : {
  'zlib': ['zlib', 'adler32.c crc32.c deflate.c inf*.c trees.c zutil.c', ['zconf.h', 'zlib.h'], not_classic],
  'libpng': ['libpng1.6', 'png.c png[egmprsw]*.c pngtrans.c', ['png.h', 'pngconf.h'],
             not_classic + ['-DPNG_ARM_NEON_OPT=0']],
  'deflate': ['libdeflate', 'lib/*.c lib/*/*.c', ['libdeflate.h'],
              host_machine.cpu_family() == 'x86_64' ? [] : ['-U__ARM_FEATURE_CRC32']],
  'yajl': ['yajl/src', 'yajl.c yajl_alloc.c yajl_buf.c yajl_encode.c yajl_lex.c yajl_parser.c', [], []],
  'expat': ['expat/expat/lib', 'xmlparse.c xmlrole.c xmltok.c', ['expat.h', 'expat_external.h'], ['-DHAVE_EXPAT_CONFIG_H']],
  'csv': ['libcsv', 'libcsv.c', ['csv.h'], []],
  'gif': ['giflib', 'dgif_lib.c gif_err.c gifalloc.c openbsd-reallocarray.c', ['gif_lib.h'], []],
  'libwebpdemux': ['libwebp', 'src/dec/*.c src/demux/*.c src/dsp/[acdfruy]*.c src/dsp/lossless.c ' +
                   'src/dsp/lossless_[ns]*.c src/utils/*.c', [], []],
  'libzstd': ['libzstd/lib', 'common/*.c decompress/*.c', ['zstd.h', 'zstd_errors.h'], ['-DZSTD_DISABLE_ASM']],
}
  built = static_library(
    name.startswith('lib') ? name.substring(3) : name,
    run_command('sh', '-c', 'cd @0@ && for f in @1@; do echo @0@/$f; done'.format(parts[0], parts[1]),
                check: true).stdout().split(),
    c_args: parts[3],
    include_directories: [parts[0], 'zlib'],
    install: true,
  )
  foreach header : parts[2]
    install_headers(parts[0] / header)
  endforeach
  pkg.generate(built, name: name, filebase: name, version: '99', libraries: name == 'libpng' ? ['-lzlib'] : [])
endforeach

install_headers('stb_image.h')
pkg.generate(name: 'stb', description: 'stb_image', version: '99')
