/* cmocka, and seeded chance for property tests. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

/* Each round has a seed of its own. SPRITEHIT_TEST_SEED moves them all, or replays a failure. */
#define FOR_ROUNDS(count)                                                                          \
    for (int round = 0; round < (count) && (start_round(round), true); round++)

void start_round(int round);

/* As assert_true, but a failure gives the seed. */
#define HOLDS(condition) holds(condition, #condition, __FILE__, __LINE__)

_Noreturn void fail_round(const char *condition, const char *file, int line);

static inline void holds(bool condition, const char *text, const char *file, int line) {
    if (!condition)
        fail_round(text, file, line);
}

/* Both ends are included. */
int random_int(int least, int most);
double random_real(double least, double most);
bool one_in(int count);

#define RANDOM_OF(array) (array)[random_int(0, (int)(sizeof(array) / sizeof *(array)) - 1)]

/* Runs the body once with each kernel that this processor has, for masks made inside it. */
#define FOR_EACH_KERNEL for (size_t kernel = 0; use_kernel(kernel); kernel++)

bool use_kernel(size_t index);
