#include "support/testing.h"

#include "core/kernels/kernels.h"

#include <inttypes.h>
#include <stdlib.h>

static uint64_t seed, state;

void start_round(int round) {
    const char *first = getenv("SPRITEHIT_TEST_SEED");
    state = seed = (first ? strtoull(first, NULL, 10) : 1) + (uint64_t)round;
}

void fail_round(const char *condition, const char *file, int line) {
    print_error("%s\nwith SPRITEHIT_TEST_SEED=%" PRIu64 " and the %s kernel\n", condition, seed,
                spritehit_kernel_name());
    _fail(file, line);
    abort();
}

static uint64_t next_random(void) {
    state = state * 6364136223846793005 + 1442695040888963407;
    uint64_t mixed = (state ^ state >> 32) * 0xd6e8feb86659fd93;
    return mixed ^ mixed >> 32;
}

int random_int(int least, int most) {
    return least + (int)(next_random() % (uint64_t)(most - least + 1));
}

double random_real(double least, double most) {
    return least + (most - least) * (double)(next_random() >> 11) * 0x1p-53;
}

bool one_in(int count) {
    return random_int(1, count) == 1;
}

bool use_kernel(size_t index) {
    sh_chosen_kernels = sh_runnable_kernels(index);
    return sh_runnable_kernels(index);
}
