/* The one table of options, from which parsing, help, the man page and completions all come. */
#pragma once

#include "base/names.h"
#include "command/command.h"
#include "report/report.h"

typedef struct Options {
    const Command *command;
    Request request;
    bool help, version;
    int generate; /* -1 when not given */
    Settings settings;
    CacheSettings cache;
    ReportRequest report;
} Options;

typedef struct Option {
    const char *name;
    const char *group; /* starts a group of the help, or NULL */
    char letter;
    const char *value; /* what follows it, such as "FILE" or "A B"; NULL for a flag */
    Words choices;
    unsigned needs; /* what a command must take, to take it */
    const char *help;
    /* Gets each of its values, with the row of the choice if it has choices. */
    bool (*set)(Options *options, const char *value, int choice, Error *error);
} Option;

extern const Option OPTIONS[];
extern const size_t OPTION_COUNT;

static inline bool option_fits(const Option *option, const Command *command) {
    return (command->takes & option->needs) == option->needs;
}

/* Whether the command takes this choice of an option that it has. */
bool option_offers(const Option *option, size_t choice, const Command *command);

/* The arguments are main's. Free the options after a failure too. */
bool options_parse(Options *options, int count, char *const *arguments, Error *error);
void options_free(Options *options);
