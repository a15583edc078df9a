/* Quantiles of any number of times, in fixed memory and to within 1%. */
#pragma once

#include <stdint.h>

enum { LATENCY_STEP_BITS = 7 };

typedef struct Latencies {
    uint64_t count, slowest;
    uint64_t buckets[64 << LATENCY_STEP_BITS];
} Latencies;

void latencies_add(Latencies *latencies, uint64_t nanoseconds);
/* The least time that this many percent of them do not exceed. */
uint64_t latencies_percentile(const Latencies *latencies, unsigned percent);
