/* A command is one file here, and a row in commands.c. */
#pragma once

#include "art/files.h"
#include "finding/baseline.h"
#include "project/project.h"
#include "run/run.h"
#include "select/tally.h"

/* What the command line gives a command, beside the run's settings. */
typedef struct Request {
    Strings operands;
    Exclusions exclusions;
    Strings search;
    const char *baseline; /* or NULL */
    BaselineUse baseline_use;
    Choice choice; /* of `accept` */
    bool force;

    const char *project; /* the file whose levels are the operands, or NULL */
    Strings chosen; /* those of a project's levels or folders that are to be checked, if not all */
    Names roles[GIVEN_ROLE_COUNT]; /* the selectors that overrule the guesses of init */
    Strings between;               /* two globs for each rule */
    Strings rule_files, added;
    Rule rule;          /* the defaults that options give, but for the question and the stand-in */
    const char *as;     /* or NULL */
    const char *root;   /* or NULL */
    int syntax;         /* of a batch's rows; -1 to go by the extension */
    ArtSettings of_art; /* for every file that is typed */
    Art art;            /* of the project */
    bool unites;        /* one hit box is for all the frames */
    int hit_box;
    size_t most_points; /* 0 when not given */

    Arena arena;
} Request;

/* The options that a command takes, beside those that all do. */
enum {
    TAKES_QUESTION = 1 << 0,
    TAKES_FIRST = 1 << 1,
    TAKES_CROWDS = 1 << 2,
    TAKES_RULES = 1 << 3,
    TAKES_ROWS = 1 << 4,
    TAKES_PICTURES = 1 << 5,
    TAKES_BASELINE = 1 << 6,
    TAKES_GRID = 1 << 7,
    TAKES_HIT_BOX = 1 << 8,
    TAKES_IGNORE = 1 << 9,
    TAKES_EXCLUDE = 1 << 10,
    TAKES_WALKER = 1 << 11,
    TAKES_WALLS = 1 << 12,
    TAKES_STRICT = 1 << 13,
    TAKES_SPRITES = 1 << 14, /* no option needs this, but its help tells how they are written */
    TAKES_CHOICE = 1 << 15,
    TAKES_UPDATE = 1 << 16,
    TAKES_SLACK = 1 << 17,
};

typedef struct Command {
    const char *name; /* "" for the one that needs none */
    const char *operands, *purpose;
    const char *about;    /* the paragraphs of its help */
    const char *examples; /* a line for each */
    size_t least_operands, most_operands;
    unsigned takes;
    unsigned families; /* of the records that it gives */

    /* Adds to the request what files say, before any output but the report is opened; or NULL. */
    bool (*complete)(Request *request, Files *files, Error *error);
    void (*run)(Run *run, const Request *request);
} Command;

extern const Command PAIRS_COMMAND, BATCH_COMMAND, SCENE_COMMAND, INFO_COMMAND, REACH_COMMAND,
    OUTLINE_COMMAND, LINT_COMMAND, INIT_COMMAND, CHECK_COMMAND, ACCEPT_COMMAND, DIFF_COMMAND;

/* Makes the project's levels the operands, and what were the operands the choice among them. */
bool request_project(Request *request, const char *project, Files *files, Error *error);
/* Finds the project that the operands mean or lie in, and its baseline. */
bool read_project(Request *request, Files *files, Error *error);
/* The command, but for an id, that accepts a finding of the request's project from the current
 * folder. */
const char *way_to_accept(const Request *request, Arena *arena);
/* What `scene` does, and `check` too once it has read the project. */
void check_scenes(Run *run, const Request *request);

/* Lints the project's art, or what was chosen of it. The run must have its world. */
void check_art(Run *run, const Request *request, const ArtFiles *files, Omissions *omissions);
/* The files for that. It passes errors on. */
ArtFiles find_art(Run *run, const Request *request);

/* Notes what there is to select. */
void tell_inventory(Run *run, Tallies *inventory);

/* The one without a name comes first, and NULL last. */
extern const Command *const COMMANDS[];

/* The names of the others, for a message. */
void commands_append(Error *error);
