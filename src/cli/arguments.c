/* From the command line to Options. */
#include "cli/options.h"

#include "base/folder.h"
#include "base/number.h"
#include "base/path.h"
#include "cli/spelling.h"

#include <getopt.h>

enum { FIRST_CODE = 256 }; /* getopt_long's code for the first row of the table */

typedef struct Parser {
    Options *options;
    int count;
    char *const *arguments;
    struct option *long_options;
    Bytes letters;
    LIST(const Option *) given;
} Parser;

/* "-@10,4" and "-#0" are stdin, placed. */
static bool is_option(const char *argument) {
    return argument[0] == '-' && argument[1] && argument[1] != '@' && argument[1] != '#';
}

static void describe_options(Parser *parser) {
    parser->long_options = must_allocate_zeros(OPTION_COUNT + 1, sizeof(struct option));
    /* Operands stay in their place, and a missing value is told from an unknown option. */
    bytes_append(&parser->letters, "+:", 2);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const Option *option = &OPTIONS[i];
        parser->long_options[i] =
            (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                            FIRST_CODE + (int)i};
        if (option->letter)
            bytes_append(&parser->letters, (char[]){option->letter, ':'}, option->value ? 2 : 1);
    }
}

static const Option *option_for(int code) {
    for (size_t i = 0; code && i < OPTION_COUNT; i++)
        if (code == FIRST_CODE + (int)i || code == OPTIONS[i].letter)
            return &OPTIONS[i];
    return NULL;
}

/* `apart` is for a value in an argument of its own: a forgotten one would swallow an option. */
static bool take_value(Options *options, const Option *option, const char *value, bool apart,
                       Error *error) {
    if (!value || !*value || (apart && is_option(value) && !number_scan(value, &(double){0}))) {
        error_set(error, "--%s needs %s%s", option->name, option->value,
                  option->choices.count ? ", one of: " : "");
        words_append(option->choices, error);
        return false;
    }
    int choice = 0;
    return ((!option->choices.count ||
             words_choose(option->choices, "value", value, &choice, error)) &&
            option->set(options, value, choice, error)) ||
           FAIL_WITHIN(error, "--%s", option->name);
}

static bool take_option(Parser *parser, Error *error) {
    const char *argument = parser->arguments[optind];
    const char *next = parser->arguments[optind + 1];
    int code = getopt_long(parser->count, parser->arguments, parser->letters.items,
                           parser->long_options, NULL);
    const Option *option = option_for(code == '?' || code == ':' ? optopt : code);
    if (!option)
        return fail_unknown_option(argument, next, error);
    if (code == '?')
        return FAIL(error, "--%s takes no value", option->name);
    LIST_ADD(&parser->given, option);
    if (!option->value)
        return option->set(parser->options, NULL, 0, error);
    const char *value = code == ':' ? NULL : optarg;
    bool apart = value == parser->arguments[optind - 1];
    if (value && !apart && code < FIRST_CODE)
        value += *value == '=';
    return take_value(parser->options, option, value, apart, error) &&
           (!strchr(option->value, ' ') ||
            take_value(parser->options, option, parser->arguments[optind++], true, error));
}

static bool take_command(Options *options, const char *argument) {
    bool *asks = !strcmp(argument, "help")      ? &options->help
                 : !strcmp(argument, "version") ? &options->version
                                                : NULL;
    if (asks && !path_exists(argument))
        return *asks = true;
    for (size_t i = 1; COMMANDS[i]; i++) {
        if (!strcmp(argument, COMMANDS[i]->name)) {
            options->command = COMMANDS[i];
            return true;
        }
    }
    return false;
}

static bool take_arguments(Parser *parser, Error *error) {
    Options *options = parser->options;
    Strings *operands = &options->request.operands;
    for (bool ended = false; optind < parser->count;) {
        const char *argument = parser->arguments[optind];
        bool ends = !ended && !strcmp(argument, "--");
        if (!ended && !ends && is_option(argument)) {
            if (!take_option(parser, error))
                return false;
            continue;
        }
        optind++;
        if (!ends && (ended || *options->command->name || operands->count ||
                      !take_command(options, argument)))
            expand_wildcards(argument, &options->request.arena, operands);
        ended = ended || ends;
    }
    return true;
}

static bool options_fit_command(const Parser *parser, Error *error) {
    for (size_t i = 0; i < parser->given.count; i++) {
        const Option *option = parser->given.items[i];
        if (option_fits(option, parser->options->command))
            continue;
        error_set(error, "--%s does not apply here; it is for", option->name);
        for (size_t other = 0, listed = 0; COMMANDS[other]; other++)
            if (option_fits(option, COMMANDS[other]))
                error_append(error, "%s 'spritehit %s'", listed++ ? "," : "",
                             other ? COMMANDS[other]->name : "SPRITE SPRITE");
        suggest_sprite_key(option->name, NULL, error);
        return false;
    }
    return true;
}

/* An option that has the name of a key of a rule is that key's default. */
static bool note_rule_keys(const Parser *parser, Error *error) {
    Rule *rule = &parser->options->request.rule;
    for (size_t i = 0; i < parser->given.count; i++) {
        const char *name = parser->given.items[i]->name;
        int key = words_find(WORDS_OF(RULE_KEY_NAMES), name, strlen(name));
        if (key >= 0)
            rule->given |= 1U << key;
    }
    return rule->kind < EXPECT_COUNT || parser->options->command->takes & TAKES_RULES ||
           FAIL(error, "--expect %s is about the things of a level; it is for 'spritehit scene'",
                rule_kind(rule)->name);
}

bool options_parse(Options *options, int count, char *const *arguments, Error *error) {
    *options = (Options){.command = COMMANDS[0],
                         .generate = -1,
                         .request.syntax = -1,
                         .settings.steps = -1,
                         .cache.budget = (size_t)256 << 20};
    Parser parser = {options, count, .arguments = arguments};
    describe_options(&parser);
    bool ok = take_arguments(&parser, error);
    /* Once the command is known, that an option is not for it says more than what its
     * value lacks. */
    if (ok ? !options->help : options->request.operands.count > 0)
        ok = options_fit_command(&parser, error) && ok && note_rule_keys(&parser, error);
    free(parser.long_options);
    free(parser.letters.items);
    free(parser.given.items);
    return ok;
}

void options_free(Options *options) {
    arena_free(&options->request.arena);
    free(options->request.search.items);
    free(options->request.exclusions.items);
    free(options->request.chosen.items);
    free(options->request.operands.items);
    free(options->request.between.items);
    free(options->request.rule_files.items);
    free(options->request.added.items);
}
