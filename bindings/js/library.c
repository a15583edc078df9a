/* The library's one question to the system. Answering it here leaves the module with no imports. */
#include <stdlib.h>

char *getenv(const char *name) {
    (void)name;
    return NULL;
}
