# Fused multiply-adds would let coverage differ between kernels and machines.
core_args = ['-ffp-contract=off', '-fno-math-errno']
# A SpritehitSprite is read as the ShSprite that it holds.
core_args += '-fno-strict-aliasing'
core_sources = files(
  'bitmap.c', 'blocks.c', 'broad_phase.c', 'check.c', 'cut.c', 'draw.c', 'drawn.c', 'encounter.c',
  'figure.c', 'flaws.c', 'group.c', 'mask.c', 'matrix.c', 'motion.c', 'near.c', 'pixels.c', 'push_pixels.c',
  'push_solids.c', 'reach.c', 'runs.c', 'slide.c', 'sprite.c', 'status.c', 'traits.c',
  'exact/convex.c', 'exact/descent.c', 'exact/distance.c', 'exact/inside.c', 'exact/overlap.c',
  'exact/solid.c', 'exact/stuck.c', 'exact/zone.c', 'outline/convex.c', 'outline/outline.c',
  'outline/reduce.c', 'outline/trace.c', 'walk/area.c', 'walk/contacts.c', 'walk/cover.c',
  'walk/jump.c', 'walk/regions.c', 'walk/stamps.c', 'walk/tour.c', 'walk/traps.c', 'walk/way.c', 'kernels/kernels.c', 'kernels/plain.c',
)
vector_kernels = []

if host_machine.cpu_family() == 'x86_64'
  # Only these may use vector instructions, since they are chosen at run time.
  foreach name, flags : {
    'avx2': ['-mavx2'],
    'avx512': ['-DSH_WITH_AVX512', '-mavx512vpopcntdq', '-mavx512vbmi2', '-mavx512bw', '-mavx512vl'],
  }
    vector_kernels += static_library(
      name, 'kernels/avx2.c',
      # GCC for Windows spills vectors to a stack that it does not align.
      c_args: core_args + flags + (is_windows ? ['-Wa,-muse-unaligned-vector-move'] : []),
      include_directories: includes,
      gnu_symbol_visibility: 'hidden',
      pic: true,
    )
  endforeach
  core_args += '-DSH_HAVE_AVX2'
elif host_machine.cpu_family() == 'aarch64'
  core_sources += files('kernels/neon.c')
  core_args += '-DSH_HAVE_NEON'
elif host_machine.cpu_family() == 'wasm32'
  core_sources += files('kernels/wasm.c')
  core_args += '-DSH_HAVE_WASM'
endif

static_core = static_library(
  'spritehit', core_sources,
  c_args: core_args,
  link_whole: vector_kernels,
  include_directories: includes,
  dependencies: libm,
  gnu_symbol_visibility: 'hidden',
  install: not is_embedded,
)

libspritehit = static_core
if not is_embedded and not meson.is_cross_build() and get_option('default_library') != 'static'
  # A DLL needs its sources compiled again, to mark what it exports.
  libspritehit = shared_library(
    'spritehit', is_windows ? core_sources : [],
    c_args: core_args + ['-DSPRITEHIT_BUILDING_DLL'],
    link_whole: is_windows ? vector_kernels : static_core,
    include_directories: includes,
    dependencies: libm,
    soversion: cc.get_define(
      'SPRITEHIT_ABI',
      prefix: '#include <spritehit/spritehit.h>',
      include_directories: public_includes,
    ),
    install: true,
  )
endif

# For the command and the tests, which also use what the shared library hides.
core_dep = declare_dependency(
  link_with: static_core,
  include_directories: includes,
  dependencies: libm,
)
spritehit_dep = declare_dependency(
  link_with: static_core,
  include_directories: public_includes,
  dependencies: libm,
)
meson.override_dependency('spritehit', spritehit_dep)
