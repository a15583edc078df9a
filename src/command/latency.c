#include "command/latency.h"

#include "core/inner.h"

enum { STEPS = 1 << LATENCY_STEP_BITS };

/* Each doubling is parted into STEPS buckets. */
void latencies_add(Latencies *latencies, uint64_t nanoseconds) {
    int dropped = sh_last_bit(nanoseconds | STEPS) - LATENCY_STEP_BITS;
    latencies->buckets[(uint64_t)dropped * STEPS + (nanoseconds >> dropped)]++;
    latencies->count++;
    if (nanoseconds > latencies->slowest)
        latencies->slowest = nanoseconds;
}

uint64_t latencies_percentile(const Latencies *latencies, unsigned percent) {
    uint64_t rank = (latencies->count * percent + 99) / 100;
    uint64_t bucket = 0;
    for (uint64_t passed = latencies->buckets[0]; passed < rank;)
        passed += latencies->buckets[++bucket];
    return bucket < STEPS ? bucket : (STEPS + bucket % STEPS) << (bucket / STEPS - 1);
}
