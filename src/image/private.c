#include "image/private.h"

#include "base/system.h"
#include "base/table.h"

static SystemLock lock;
static Table marked;
static _Atomic bool any_marked;

void mask_set_private(const SpritehitMask *mask, bool is_private) {
    uintptr_t address = (uintptr_t)mask;
    system_lock(&lock);
    if (is_private)
        table_add(&marked, &address, sizeof address);
    else
        table_remove(&marked, &address, sizeof address);
    any_marked = marked.count > 0;
    if (!marked.count)
        table_free(&marked, NULL);
    system_unlock(&lock);
}

bool mask_is_private(const SpritehitMask *mask) {
    if (!mask || !any_marked)
        return false;
    uintptr_t address = (uintptr_t)mask;
    system_lock(&lock);
    bool is_private = table_get(&marked, &address, sizeof address);
    system_unlock(&lock);
    return is_private;
}

bool any_mask_is_private(void) {
    return any_marked;
}
