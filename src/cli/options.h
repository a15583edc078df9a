/* The one table of options, from which parsing, help, the man page and completions all come. */
#pragma once

#include "base/names.h"
#include "check/run.h"
#include "report/report.h"

typedef enum Command {
    COMMAND_PAIRS,
    COMMAND_BATCH,
    COMMAND_SCENE,
    COMMAND_INFO,
    COMMAND_COUNT
} Command;

typedef struct CommandRow {
    const char *name; /* "" for the one that needs none */
    const char *operands, *purpose;
} CommandRow;

extern const CommandRow COMMANDS[COMMAND_COUNT];

typedef LIST(const char *) Strings;

typedef struct Options {
    Command command;
    Strings operands;
    bool help, version;
    int generate, syntax; /* -1 when not given */
    Settings settings;
    CacheSettings cache;
    ReportRequest report;
    const char *root;
    Strings between, rule_files;
} Options;

typedef struct Option {
    const char *name;
    const char *group; /* starts a group of the help, or NULL */
    char letter;
    const char *value; /* what follows it, such as "FILE" or "A B"; NULL for a flag */
    Words choices;
    unsigned commands; /* a bit for each that takes it */
    const char *help;
    /* Gets each of its values, with the row of the choice if it has choices. */
    bool (*set)(Options *options, const char *value, int choice, Error *error);
} Option;

extern const Option OPTIONS[];
extern const size_t OPTION_COUNT;

/* Free the options after a failure too. */
bool options_parse(Options *options, int count, char *const *arguments, Error *error);
void options_free(Options *options);
