/* What rules have met over a whole run, so that none can switch itself off unnoticed. */
#pragma once

#include "finding/pass.h"

/* To start one, zero it and set `rules`. Only the thread whose turn it is may use it. */
typedef struct RuleBook {
    const Rules *rules; /* those that all scenes share; if it is empty, each scene has its own */
    bool is_whole_game; /* as the level set says */
    bool is_a_choice; /* only some levels of a project are checked, so a rule may well find nothing
                       */
    bool has_art;     /* the run lints some, so it checks something even with no level */
    Coverages coverage;
    Strings levels;       /* those in which a rule checked something */
    Table known_kinds;    /* by row and kind */
    Table rows_by_name;   /* of the scenes' own rules */
    LIST(bool *) matched; /* for each row, as in RuleOutcome */
    LIST(bool) has_b;     /* for each row: whether its `b` took anything in any scene */
    size_t scenes;
    bool compared, needs_a_pair;
    Arena arena;
} RuleBook;

/* Adds the outcome of each of these rules, which are the book's or the scene's own. */
void rule_book_add(RuleBook *book, const Scene *scene, const Rules *rules,
                   const RuleOutcome *outcomes);
/* Emits an error for each way in which the run checked nothing, and gives the totals
 * its coverage. */
void rule_book_close(RuleBook *book, Run *run, const char *only_file);
/* Takes an error that starts with the rule's place. In a game no edit of a level may stop a run, so
 * there it is a failure. */
void rule_book_refuse(Run *run, const Rule *rule, const Error *error);
void rule_book_free(RuleBook *book);

/* The selector of the rule's `a` that must take something and has not, or NULL. */
const char *rule_idle_selector(const Rule *rule, const bool *matched, bool is_whole_game);
