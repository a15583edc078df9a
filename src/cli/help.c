#include "cli/help.h"

#include "read/keys.h"

#include <stdio.h>

const char TAGLINE[] = "do these sprites, placed like this, really touch?";
const char SPRITE_SYNTAX[] = "SOURCE[#FRAME][@X,Y[,KEY=VALUE]...]";
const char SPRITE_HELP[] =
    "SOURCE is an image, a folder of frames, an atlas, an Aseprite file, - (stdin), or\n"
    "a shape: rect:WxH, circle:R, ellipse:WxH, capsule:WxH, polygon:X:Y/X:Y/... or\n"
    "polyline:X:Y/... FRAME is a number, a range such as 2-5, a name, a glob, tag:NAME\n"
    "or slice:NAME; without it, every frame is checked. X,Y is where the sprite's top\n"
    "left corner goes. x grows to the right, and y downwards.\n";
const char SELECTOR_HELP[] =
    "A GLOB for things is a layer, class, name or scene file, in which * stands for\n"
    "anything. layer:, class: or name: before it says which is meant. shape: takes the\n"
    "collision shapes of those things, box: their whole boxes, and point: their\n"
    "positions. KEY=VALUE selects by a property, & joins terms, and ! negates one.\n";

const Explained EXIT_STATUSES[] = {
    {"0", "every check came out as expected (by default: clear)"},
    {"1", "some check did not"},
    {"2", "something could not be answered or written; this outranks 1"},
    {0},
};

void put_choices(Writer *out, const Option *option, const char *separator) {
    for (size_t i = 0; i < option->choices.count; i++)
        put_format(out, "%s%s", i ? separator : "", words_at(option->choices, i));
}

static void put_option(Writer *out, const Option *option, const Command *command) {
    char letter[] = {'-', option->letter, ',', '\0'};
    char name[40];
    snprintf(name, sizeof name, "--%s %s", option->name, option->value ? option->value : "");
    put_format(out, "  %3s %-18s %s\n", option->letter ? letter : "", name, option->help);
    if (!option->choices.count)
        return;
    put_format(out, "%27s", "");
    for (size_t i = 0; i < option->choices.count; i++)
        if (option_offers(option, i, command))
            put_format(out, "%s%s", i ? ", " : "", words_at(option->choices, i));
    put_text(out, "\n");
}

static void put_examples(Writer *out, const char *lines) {
    put_text(out, "\nExamples:\n");
    for (size_t length; (length = strcspn(lines, "\n")); lines += length + 1)
        put_format(out, "  %.*s\n", (int)length, lines);
}

static void put_exit_statuses(Writer *out) {
    put_text(out, "\nExit status:\n");
    for (const Explained *status = EXIT_STATUSES; status->text; status++)
        put_format(out, "  %s  %s\n", status->text, status->meaning);
}

void put_overview(Writer *out) {
    static const char *const FIRST_NEEDED[] = {"clearance", "tolerance", "measure", "json",
                                               "output",    "picture",   "show"};
    put_format(out, "spritehit: %s\n\n", TAGLINE);
    for (int i = 0; COMMANDS[i]; i++) {
        char line[80];
        snprintf(line, sizeof line, "%s%s%s", COMMANDS[i]->name, i ? " " : "",
                 COMMANDS[i]->operands);
        put_format(out, "%s spritehit %-26s %s\n", i ? "      " : "Usage:", line,
                   COMMANDS[i]->purpose);
    }
    put_text(out,
             "\nA SPRITE is a file and where it goes: ship.png@10,20 or ship.png@10,20,rotate=30.\n"
             "\nOptions that are often needed:\n");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (words_find(WORDS_OF(FIRST_NEEDED), option->name, strlen(option->name)) >= 0)
            put_option(out, option, COMMANDS[0]);
    put_examples(out, "spritehit ship.png@0,0 rock.png@40,25\nspritehit init && spritehit check\n");
    put_exit_statuses(out);
    put_text(out,
             "\n'spritehit help COMMAND' has all the options of a command, and\n"
             "'spritehit help sprites' those for two sprites, and all the ways to place one.\n");
}

static void put_sprite_syntax(Writer *out) {
    put_format(out, "\nA SPRITE is %s.\n%sKeys, applied in this order:", SPRITE_SYNTAX,
               SPRITE_HELP);
    for (int key = 0; key < KEY_COUNT; key++)
        put_format(out, "%s%s=%s", key % 4 ? "  " : "\n  ", KEYS[key].name, KEYS[key].typed_form);
    put_text(out, "\n");
}

void put_help(Writer *out, const Command *command) {
    put_format(out, "Usage: spritehit %s%s[OPTIONS] %s\n\n%s", command->name,
               *command->name ? " " : "", command->operands, command->about);
    put_examples(out, command->examples);
    if (command->takes & TAKES_SPRITES)
        put_sprite_syntax(out);
    if (command->takes & TAKES_WALKER)
        put_format(out, "\n%s", SELECTOR_HELP);
    const char *group = NULL;
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        group = option->group ? option->group : group;
        if (!option_fits(option, command))
            continue;
        if (group)
            put_format(out, "\n%s:\n", group);
        group = NULL;
        put_option(out, option, command);
    }
    if (command->families & GIVES_VERDICTS)
        put_exit_statuses(out);
}

void put_version(Writer *out) {
    put_format(out, "spritehit %s\nkernel: %s\nimages:", VERSION, spritehit_kernel_name());
    for (size_t i = 0; image_format_name(i); i++)
        put_format(out, "%s %s", i ? "," : "", image_format_name(i));
    put_text(out, "\nTiled compression: zlib, gzip");
#ifdef HAVE_ZSTD
    put_text(out, ", zstd");
#endif
    put_text(out, "\n");
}
