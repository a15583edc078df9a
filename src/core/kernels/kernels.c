#include "core/kernels/kernels.h"

#include <stdlib.h>
#include <string.h>

_Atomic(const ShKernels *) sh_chosen_kernels;

const ShKernels *sh_best_kernels(void) {
#if defined(SH_HAVE_AVX2)
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2"))
        return &sh_avx2_kernels;
#elif defined(SH_HAVE_NEON)
    return &sh_neon_kernels;
#endif
    return &sh_plain_kernels;
}

const ShKernels *sh_choose_kernels(void) {
    const char *wanted = getenv("SPRITEHIT_KERNEL");
    bool plain = wanted && !strcmp(wanted, sh_plain_kernels.name);
    const ShKernels *kernels = plain ? &sh_plain_kernels : sh_best_kernels();
    atomic_store_explicit(&sh_chosen_kernels, kernels, memory_order_relaxed);
    return kernels;
}

const char *spritehit_kernel_name(void) {
    return sh_kernels()->name;
}
