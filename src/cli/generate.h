/* The man page and the completion scripts, made from the table of options. */
#pragma once

#include "base/writer.h"

typedef struct Generator {
    const char *name;
    void (*put)(Writer *out);
} Generator;

extern const Generator GENERATORS[4];

void put_man_page(Writer *out);
