#include "base/clash.h"

#include <stdatomic.h>

static FileStamp outputs[2];
static size_t output_count;
static atomic_bool happened;

void clash_reserve_output(const char *path) {
    if (output_count < COUNT_OF(outputs))
        output_count += file_stamp(path, &outputs[output_count]);
}

bool clash_with_input(FileStamp input) {
    for (size_t i = 0; i < output_count; i++) {
        if (outputs[i].device == input.device && outputs[i].inode == input.inode) {
            happened = true;
            return true;
        }
    }
    return false;
}

bool clash_happened(void) {
    return happened;
}
