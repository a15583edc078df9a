#include "cli/spelling.h"

#include "base/number.h"
#include "base/path.h"
#include "read/keys.h"

#include <ctype.h>

/* Names that engines have for what a key does. */
static const struct {
    const char *name;
    Key key;
} SYNONYMS[] = {{"rotation", KEY_ROTATE}, {"angle", KEY_ROTATE},  {"anchor", KEY_ORIGIN},
                {"pivot", KEY_ORIGIN},    {"mirror", KEY_FLIP},   {"zoom", KEY_SCALE},
                {"colorkey", KEY_COLOUR}, {"speed", KEY_VELOCITY}};

static const char *const POSITIONS[] = {"x",  "y",  "dx", "dy",  "ax",       "ay",    "bx",
                                        "by", "xy", "at", "pos", "position", "offset"};

bool suggest_sprite_key(const char *name, const char *value, Error *error) {
    /* The second sprite's may be numbered, as --x2 is. */
    size_t length = strcspn(name, "0123456789-_=");
    int key = words_find(WORDS_OF(KEYS), name, length);
    int synonym = words_find(WORDS_OF(SYNONYMS), name, length);
    if (synonym >= 0)
        key = (int)SYNONYMS[synonym].key;
    if (key >= 0) {
        bool has_value = value && key != KEY_FLIP &&
                         (*value != '-' || number_scan(value, &(double){0})) &&
                         !path_exists(value) && !strchr(value, '@');
        error_append(error, "; write it on the sprite, as in ship.png@0,0,%s=%.40s", KEYS[key].name,
                     has_value ? value : KEYS[key].typed_form);
    } else if (words_find(WORDS_OF(POSITIONS), name, length) >= 0) {
        error_append(error, "; write a position on its sprite, as in ship.png@10,20");
    } else if (length >= strlen("frame") && !strncmp(name, "frames", length)) {
        error_append(error, "; write a frame on its sprite, as in run.png#2@0,0,grid=32x32");
    } else {
        return false;
    }
    return true;
}

bool fail_unknown_option(const char *argument, const char *next, Error *error) {
    Arena arena = {0};
    size_t length = strcspn(argument, "=");
    const char *typed = arena_text(&arena, argument, length < 80 ? length : 80);
    Suggestions suggestions = {.typed = typed};
    error_set(error, "unknown option '%s'", typed);
    if (isdigit((unsigned char)argument[1])) {
        suggest_sprite_key("x", NULL, error);
    } else if (!suggest_sprite_key(argument + strspn(argument, "-"),
                                   argument[length] ? argument + length + 1 : next, error)) {
        for (size_t i = 0; i < OPTION_COUNT; i++)
            suggestions_offer(&suggestions, arena_format(&arena, "--%s", OPTIONS[i].name));
        suggestions.count = suggestions.count > 2 ? 2 : suggestions.count;
        suggestions_append(&suggestions, error);
        error_append(error, "; 'spritehit --help' leads to them all");
    }
    arena_free(&arena);
    return false;
}

/* "10", "10,20", "(10,20)" and "@10,20" all are. */
static bool is_a_position(const char *operand) {
    return strpbrk(operand, "0123456789") && !operand[strspn(operand, "0123456789+-.,@() ")] &&
           strncmp(operand, "-@", 2) != 0 && !path_exists(operand);
}

static bool refuse_loose_positions(const Options *options, Error *error) {
    const Strings *operands = &options->request.operands;
    bool has_one = false;
    bool follows_one = false;
    error_set(error, "a position is written on its sprite, after an @: spritehit%s%s",
              *options->command->name ? " " : "", options->command->name);
    for (size_t i = 0; i < operands->count; i++) {
        const char *operand = operands->items[i];
        bool is_one = i && is_a_position(operand);
        if (is_one) {
            operand += strspn(operand, "@(, ");
            size_t length = strlen(operand);
            while (strchr(",) ", operand[length - 1]))
                length--;
            error_append(error, "%c%.*s", follows_one ? ',' : '@', (int)length, operand);
        } else {
            error_append(error, " %.200s", operand);
        }
        has_one = has_one || is_one;
        follows_one = is_one;
    }
    return !has_one;
}

static bool refuse_unknown_command(const char *word, Error *error) {
    if (word[strspn(word, "abcdefghijklmnopqrstuvwxyz")] || !*word || path_exists(word))
        return true;
    Suggestions suggestions = {.typed = word};
    for (size_t i = 1; COMMANDS[i]; i++)
        suggestions_offer(&suggestions, COMMANDS[i]->name);
    error_set(error, "%.80s: no such file or command", word);
    if (suggestions.distances[0] <= 2)
        error_append(error, "; did you mean 'spritehit %s'?", suggestions.names[0]);
    error_append(error, "%s commands are ", suggestions.distances[0] <= 2 ? " The" : "; the");
    commands_append(error);
    return false;
}

bool operands_are_spelt_right(const Options *options, Error *error) {
    const Strings *operands = &options->request.operands;
    bool is_unnamed = !*options->command->name;
    if (is_unnamed && operands->count && !refuse_unknown_command(operands->items[0], error))
        return false;
    return !(is_unnamed || options->command == &REACH_COMMAND) ||
           refuse_loose_positions(options, error);
}
