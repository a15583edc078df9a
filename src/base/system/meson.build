sources += files('common.c', 'unfinished.c')
system_resources = []
if host_machine.system() == 'windows'
  sources += files('threads.c', 'windows_files.c', 'windows_process.c')
  system_resources += import('windows').compile_resources(
    'windows.rc',
    depend_files: 'windows.manifest',
    include_directories: include_directories('.'),
  )
elif host_machine.system() == 'wasi'
  sources += files('posix_files.c', 'wasi.c', 'wasi_jumps.c')
else
  sources += files('posix_files.c', 'posix_process.c', 'threads.c')
endif
