/* From the command line to Options. */
#include "cli/options.h"

#include "base/number.h"

typedef struct Parser {
    Options *options;
    char *const *next, *const *end;
    uint64_t given; /* a bit for each option */
} Parser;

/* "-@10,4" and "-#0" are stdin, placed. */
static bool is_option(const char *argument) {
    return argument[0] == '-' && argument[1] && argument[1] != '@' && argument[1] != '#';
}

static const Option *find_option(const char *argument, size_t length, Error *error) {
    bool is_long = argument[1] == '-';
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (is_long ? strlen(option->name) == length - 2 &&
                          !strncmp(option->name, argument + 2, length - 2)
                    : option->letter == argument[1] && (option->value || !argument[2]))
            return option;
    error_set(error, "unknown option '%.*s'; valid:", (int)(length < 80 ? length : 80), argument);
    for (size_t i = 0; i < OPTION_COUNT; i++)
        error_append(error, "%s --%s", i ? "," : "", OPTIONS[i].name);
    return NULL;
}

static bool take_value(Parser *parser, const Option *option, const char *value, Error *error) {
    /* A forgotten value would otherwise swallow the option after it. */
    if (!value && parser->next < parser->end &&
        (!is_option(*parser->next) || number_scan(*parser->next, &(double){0})))
        value = *parser->next++;
    if (!value || !*value) {
        error_set(error, "--%s needs %s%s", option->name, option->value,
                  option->choices.count ? ", one of: " : "");
        words_append(option->choices, error);
        return false;
    }
    int choice = 0;
    return ((!option->choices.count ||
             words_choose(option->choices, "value", value, &choice, error)) &&
            option->set(parser->options, value, choice, error)) ||
           FAIL_WITHIN(error, "--%s", option->name);
}

static bool take_option(Parser *parser, const char *argument, Error *error) {
    bool is_long = argument[1] == '-';
    size_t length = is_long ? strcspn(argument, "=") : strlen(argument);
    const Option *option = find_option(argument, length, error);
    if (!option)
        return false;
    parser->given |= UINT64_C(1) << (option - OPTIONS);
    const char *rest = argument + (is_long ? length : 2);
    const char *attached = *rest ? rest + (*rest == '=') : NULL;
    if (!option->value)
        return attached ? FAIL(error, "--%s takes no value", option->name)
                        : option->set(parser->options, NULL, 0, error);
    return take_value(parser, option, attached, error) &&
           (!strchr(option->value, ' ') || take_value(parser, option, NULL, error));
}

static bool take_command(Options *options, const char *argument) {
    for (int command = COMMAND_BATCH; command < COMMAND_COUNT; command++) {
        if (!strcmp(argument, COMMANDS[command].name)) {
            options->command = (Command)command;
            return true;
        }
    }
    return false;
}

static bool options_fit_command(const Parser *parser, Error *error) {
    Command command = parser->options->command;
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (!(parser->given >> i & 1) || OPTIONS[i].commands >> command & 1)
            continue;
        error_set(error, "--%s does not apply here; it is for", OPTIONS[i].name);
        for (int other = 0, listed = 0; other < COMMAND_COUNT; other++)
            if (OPTIONS[i].commands >> other & 1)
                error_append(error, "%s 'spritehit %s'", listed++ ? "," : "",
                             other ? COMMANDS[other].name : "SPRITE SPRITE");
        return false;
    }
    return true;
}

bool options_parse(Options *options, int count, char *const *arguments, Error *error) {
    *options = (Options){
        .generate = -1, .syntax = -1, .settings.steps = -1, .cache.budget = (size_t)256 << 20};
    Parser parser = {options, arguments, arguments + count, 0};
    bool ended = false;
    while (parser.next < parser.end) {
        const char *argument = *parser.next++;
        if (!ended && !strcmp(argument, "--")) {
            ended = true;
        } else if (!ended && is_option(argument)) {
            if (!take_option(&parser, argument, error))
                return false;
        } else if (ended || options->command || options->operands.count ||
                   !take_command(options, argument)) {
            LIST_ADD(&options->operands, argument);
        }
    }
    return options->help || options_fit_command(&parser, error);
}

void options_free(Options *options) {
    free(options->operands.items);
    free(options->between.items);
    free(options->rule_files.items);
}
