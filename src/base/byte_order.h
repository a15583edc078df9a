#pragma once

#include <stdint.h>

static inline uint32_t big16(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

static inline uint32_t big32(const uint8_t *bytes) {
    return big16(bytes) << 16 | big16(bytes + 2);
}

static inline uint32_t little16(const uint8_t *bytes) {
    return (uint32_t)bytes[1] << 8 | bytes[0];
}

static inline uint32_t little32(const uint8_t *bytes) {
    return little16(bytes + 2) << 16 | little16(bytes);
}

static inline void store_big32(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
}

static inline void store_little32(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}
