/* What the command says about itself. The man page is made of the same texts. */
#pragma once

#include "cli/options.h"

extern const char TAGLINE[], SPRITE_SYNTAX[], SPRITE_HELP[];

typedef struct Explained {
    const char *text, *meaning;
} Explained;

/* Each ends with an empty row. */
extern const Explained EXAMPLES[], EXIT_STATUSES[];

void put_usage(Writer *out);
/* For a named command, only the options that it takes. */
void put_help(Writer *out, const Command *command);
void put_version(Writer *out);

/* Its choices, with the separator between them. */
void put_choices(Writer *out, const Option *option, const char *separator);
