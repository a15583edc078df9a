#include <spritehit/spritehit.h>

const char *spritehit_status_message(SpritehitStatus status) {
    switch (status) {
    case SPRITEHIT_OK:
        return "no error";
    case SPRITEHIT_NO_MEMORY:
        return "out of memory";
    case SPRITEHIT_INVALID:
        return "a number is NaN, infinite, negative where it cannot be, or out of range";
    case SPRITEHIT_NOT_A_SHAPE:
        return "the shape method takes only rectangles and circles that still are once placed";
    case SPRITEHIT_BOX_TOO_FAR:
        return "its box is past the limit of 16,777,216 (2^24) pixels from 0,0";
    case SPRITEHIT_MOVED_TOO_FAR:
        return "it moves past the limit of 2^52 pixels from 0,0";
    case SPRITEHIT_REGION_TOO_LARGE:
        return "the region to scan is past the limit of 1,073,741,824 (2^30) pixels";
    case SPRITEHIT_TOO_LARGE_TO_MEASURE:
        return "the area to search for a push is past the limit of 16,777,216 (2^24) pixels";
    case SPRITEHIT_NOT_INITIALISED:
        return "the placement has members left out; start from spritehit_default_placement";
    case SPRITEHIT_TOO_MANY_MOVES:
        return "the moves to try are past the limit of 32,767 a side and 2^28 in all, or of 2^31 pairs of runs of pixels";
    case SPRITEHIT_TOO_INTRICATE:
        return "the walls are too intricate to walk: past the limit of 2^24 runs of places, 2^22 pieces of wall, or 2^29 steps to join them";
    }
    return "unknown status";
}

int spritehit_version(void) {
    return SPRITEHIT_VERSION;
}
