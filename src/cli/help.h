/* What the command says about itself. The man page is made of the same texts. */
#pragma once

#include "cli/options.h"

extern const char TAGLINE[], SPRITE_SYNTAX[], SPRITE_HELP[], SELECTOR_HELP[];

typedef struct Explained {
    const char *text, *meaning;
} Explained;

/* It ends with an empty row. */
extern const Explained EXIT_STATUSES[];

/* The first help, which fits on a screen. */
void put_overview(Writer *out);
void put_help(Writer *out, const Command *command);
void put_version(Writer *out);

/* Its choices, with the separator between them. */
void put_choices(Writer *out, const Option *option, const char *separator);
