#include "core/kernels/kernels.h"

#include "core/inner.h"

#include <stdlib.h>
#include <string.h>

_Atomic(const ShKernels *) sh_chosen_kernels;

const ShKernels *sh_runnable_kernels(size_t index) {
#if defined(SH_HAVE_AVX2)
    __builtin_cpu_init();
    if (index == 1 && __builtin_cpu_supports("avx2"))
        return &sh_avx2_kernels;
    if (index == 2 && __builtin_cpu_supports("avx512vpopcntdq") &&
        __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vl"))
        return &sh_avx512_kernels;
#elif defined(SH_HAVE_NEON)
    if (index == 1)
        return &sh_neon_kernels;
#elif defined(SH_HAVE_WASM)
    if (index == 1)
        return &sh_wasm_kernels;
#endif
    return index ? NULL : &sh_plain_kernels;
}

const ShKernels *sh_choose_kernels(void) {
    const char *wanted = getenv("SPRITEHIT_KERNEL");
    const ShKernels *kernels = &sh_plain_kernels;
    for (size_t i = 1; sh_runnable_kernels(i) && !(wanted && !strcmp(wanted, kernels->name)); i++)
        kernels = sh_runnable_kernels(i);
    atomic_store_explicit(&sh_chosen_kernels, kernels, memory_order_relaxed);
    return kernels;
}

const char *spritehit_kernel_name(void) {
    return sh_kernels()->name;
}

const char *sh_runnable_kernel_name(size_t index) {
    return sh_runnable_kernels(index) ? sh_runnable_kernels(index)->name : NULL;
}
