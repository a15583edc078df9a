#include "cli/generate.h"
#include "cli/help.h"
#include "read/keys.h"

/* roff would turn a bare hyphen into one that cannot be pasted into a shell. */
static void put_roff(Writer *out, const char *text) {
    for (; *text; text++)
        put_format(out, *text == '-' ? "\\-" : "%c", *text);
}

static void put_items(Writer *out, const char *title, const Explained *items) {
    put_format(out, ".SH %s\n", title);
    for (; items->text; items++) {
        put_text(out, ".TP\n.B ");
        put_roff(out, items->text);
        put_text(out, "\n");
        put_roff(out, items->meaning);
        put_text(out, "\n");
    }
}

static void put_option(Writer *out, const Option *option) {
    if (option->group)
        put_format(out, ".SS %s\n", option->group);
    put_text(out, ".TP\n\\fB");
    if (option->letter)
        put_format(out, "\\-%c, ", option->letter);
    put_text(out, "\\-\\-");
    put_roff(out, option->name);
    put_format(out, "\\fR \\fI%s\\fR\n", option->value ? option->value : "");
    put_roff(out, option->help);
    put_text(out, option->choices.count ? "; one of " : "");
    put_choices(out, option, ", ");
    put_text(out, "\n");
}

void put_man_page(Writer *out) {
    static const Explained ENVIRONMENT[] = {
        {"NO_COLOR", "when not empty, turns colour off"},
        {"SPRITEHIT_KERNEL", "plain uses no vector instructions; the answers are the same"},
        {0},
    };
    put_format(out, ".TH SPRITEHIT 1 \"\" \"spritehit %s\"\n.SH NAME\nspritehit \\- %s\n", VERSION,
               TAGLINE);
    put_text(out, ".SH SYNOPSIS\n");
    for (int i = 0; COMMANDS[i]; i++) {
        put_format(out, ".TP\n\\fBspritehit%s%s\\fR [OPTIONS] %s\n", i ? " " : "",
                   COMMANDS[i]->name, COMMANDS[i]->operands);
        put_roff(out, COMMANDS[i]->about);
    }
    put_format(out,
               ".SH DESCRIPTION\n"
               "Loads images with their placements, intersects their boxes, and scans that region\n"
               "for pixels that are solid in both.\n"
               ".PP\nA SPRITE is \\fB%s\\fR.\n",
               SPRITE_SYNTAX);
    put_roff(out, SPRITE_HELP);
    put_text(out, "Keys apply in this order:\n.PP\n.RS\n.nf\n");
    for (int key = 0; key < KEY_COUNT; key++) {
        put_format(out, "\\fB%s\\fR=", KEYS[key].name);
        put_roff(out, KEYS[key].typed_form);
        put_text(out, "\n");
    }
    put_text(out, ".fi\n.RE\n.PP\n");
    put_roff(out, SELECTOR_HELP);
    put_text(out, ".SH OPTIONS\nOptions may stand anywhere, and \\-\\- ends them.\n");
    for (size_t i = 0; i < OPTION_COUNT; i++)
        put_option(out, &OPTIONS[i]);
    put_items(out, "\"EXIT STATUS\"", EXIT_STATUSES);
    put_items(out, "ENVIRONMENT", ENVIRONMENT);
    put_text(out, ".SH EXAMPLES\n.nf\n");
    for (int i = 0; COMMANDS[i]; i++)
        put_roff(out, COMMANDS[i]->examples);
    put_text(out, ".fi\n");
    put_text(out,
             ".SH \"SEE ALSO\"\nThe manual, in share/doc/spritehit under the install prefix.\n");
}
