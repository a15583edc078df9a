#include "cli/help.h"

#include "read/keys.h"

#include <stdio.h>

const char TAGLINE[] = "do these sprites, placed like this, really touch?";
const char SPRITE_SYNTAX[] = "SOURCE[#FRAME][@X,Y[,KEY=VALUE]...]";
const char SPRITE_HELP[] =
    "SOURCE is an image, an atlas, an Aseprite file, - (stdin), or a shape: rect:WxH,\n"
    "circle:R, ellipse:WxH, capsule:WxH, polygon:X:Y/X:Y/... or polyline:X:Y/...\n"
    "FRAME is a number, a range such as 2-5, a name, a glob or tag:NAME; without\n"
    "it, every frame is checked. x grows to the right and y downwards.\n";

const Explained EXAMPLES[] = {
    {"spritehit ship.png@0,0 rock.png@40,25", "two sprites"},
    {"spritehit ship.png@50,50,origin=center,rotate=30 circle:8@70,20 --show", "turned, and drawn"},
    {"spritehit run.png@0,0,grid=32x32 wall.png@24,0", "which frames clip the wall?"},
    {"spritehit batch checks.csv --output report.xml", "many checks, with a JUnit report"},
    {"spritehit scene --between coin ground levels/",
     "buried coins in Tiled, LDtk or Godot levels"},
    {0},
};

const Explained EXIT_STATUSES[] = {
    {"0", "every check came out as expected (by default: clear)"},
    {"1", "some check did not"},
    {"2", "something could not be answered or written; this outranks 1"},
    {0},
};

static void put_synopsis(Writer *out) {
    for (int i = 0; COMMANDS[i]; i++) {
        char line[80];
        snprintf(line, sizeof line, "%s%s[OPTIONS] %s", COMMANDS[i]->name, i ? " " : "",
                 COMMANDS[i]->operands);
        put_format(out, "%s spritehit %-36s %s\n", i ? "      " : "Usage:", line,
                   COMMANDS[i]->purpose);
    }
}

void put_usage(Writer *out) {
    put_synopsis(out);
    put_format(out, "\nExample: %s\n'spritehit --help' lists the options.\n", EXAMPLES[0].text);
}

void put_choices(Writer *out, const Option *option, const char *separator) {
    for (size_t i = 0; i < option->choices.count; i++)
        put_format(out, "%s%s", i ? separator : "", words_at(option->choices, i));
}

static void put_option(Writer *out, const Option *option) {
    char letter[] = {'-', option->letter, ',', '\0'};
    char name[40];
    snprintf(name, sizeof name, "--%s %s", option->name, option->value ? option->value : "");
    put_format(out, "  %3s %-18s %s\n", option->letter ? letter : "", name, option->help);
    if (!option->choices.count)
        return;
    put_format(out, "%27s", "");
    put_choices(out, option, ", ");
    put_text(out, "\n");
}

void put_help(Writer *out, const Command *command) {
    put_format(out, "spritehit: %s\n\n", TAGLINE);
    put_synopsis(out);
    put_format(out, "\nA SPRITE is %s.\n%sKeys, applied in this order:", SPRITE_SYNTAX,
               SPRITE_HELP);
    for (int key = 0; key < KEY_COUNT; key++)
        put_format(out, "%s%s=%s", key % 4 ? "  " : "\n  ", KEYS[key].name, KEYS[key].typed_form);
    put_text(out, "\n");
    const char *group = NULL;
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        group = option->group ? option->group : group;
        if (*command->name && !option_fits(option, command))
            continue;
        if (group)
            put_format(out, "\n%s:\n", group);
        group = NULL;
        put_option(out, option);
    }
    put_text(out, "\nExit status:\n");
    for (const Explained *status = EXIT_STATUSES; status->text; status++)
        put_format(out, "  %s  %s\n", status->text, status->meaning);
    put_text(out, "\nExamples:\n");
    for (const Explained *example = EXAMPLES; example->text; example++)
        put_format(out, "  %s\n", example->text);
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
