#include "read/expect.h"

const char *const EXPECT_NAMES[EXPECT_COUNT] = {"clear", "hit", "inside", "any"};
const char *const METHOD_NAMES[SPRITEHIT_BY_EXACT + 1] = {"auto", "pixel", "box", "shape", "exact"};
