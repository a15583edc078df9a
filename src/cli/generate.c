#include "cli/generate.h"

#include "cli/help.h"

static bool takes(const Option *option, const char *value) {
    return option->value && !strcmp(option->value, value);
}

static void put_command_names(Writer *out) {
    for (int command = 1; COMMANDS[command]; command++)
        put_format(out, "%s%s", command > 1 ? " " : "", COMMANDS[command]->name);
}

/* For the inside of single quotes, in any of the shells. */
static void put_quoted(Writer *out, const char *text) {
    for (; *text; text++)
        put_format(out, *text == '\'' ? "'\\''" : "%c", *text);
}

static void put_bash(Writer *out) {
    put_text(
        out,
        "_spritehit() {\n"
        "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=\n"
        "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
        "    [[ $word == = ]] && word=\n"
        "    case $before in\n");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (!option->choices.count)
            continue;
        put_format(out, "    --%s) words='", option->name);
        put_choices(out, option, " ");
        put_text(out, "' ;;\n");
    }
    put_text(out, "    *)\n        if [[ $word == -* ]]; then\n            words='");
    for (size_t i = 0; i < OPTION_COUNT; i++)
        put_format(out, "%s--%s", i ? " " : "", OPTIONS[i].name);
    put_text(out,
             "'\n        elif ((COMP_CWORD == 1)) && ! compgen -f -- \"$word\" >/dev/null; then\n"
             "            words='");
    put_command_names(out);
    put_text(out, "'\n        fi\n        ;;\n    esac\n"
                  "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
                  "}\n"
                  "complete -o default -F _spritehit spritehit\n");
}

static void put_zsh(Writer *out) {
    put_text(out, "#compdef spritehit\n\n_arguments -S \\\n");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        put_format(out, "    '*--%s%s[", option->name, option->value ? "=" : "");
        put_quoted(out, option->help);
        put_text(out, "]");
        if (option->value)
            put_format(out, ":%s:", option->value);
        if (option->choices.count) {
            put_text(out, "(");
            put_choices(out, option, " ");
            put_text(out, ")");
        }
        put_text(out, takes(option, "FILE") ? "_files" : takes(option, "DIR") ? "_files -/" : "");
        put_text(out, "' \\\n");
    }
    put_text(out, "    '1: :{_alternative \"commands:command:(");
    put_command_names(out);
    put_text(out, ")\" \"files:file:_files\"}' \\\n    '*:file:_files'\n");
}

static void put_fish(Writer *out) {
    for (int command = 1; COMMANDS[command]; command++)
        put_format(out, "complete -c spritehit -n __fish_use_subcommand -a %s -d '%s'\n",
                   COMMANDS[command]->name, COMMANDS[command]->purpose);
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        put_format(out, "complete -c spritehit -l %s", option->name);
        if (option->letter)
            put_format(out, " -s %c", option->letter);
        if (option->value)
            put_text(out, takes(option, "FILE") || takes(option, "DIR") ? " -r" : " -x");
        if (option->choices.count) {
            put_text(out, " -a '");
            put_choices(out, option, " ");
            put_text(out, "'");
        }
        put_text(out, " -d '");
        put_quoted(out, option->help);
        put_text(out, "'\n");
    }
}

const Generator GENERATORS[4] = {
    {"man", put_man_page}, {"bash", put_bash}, {"zsh", put_zsh}, {"fish", put_fish}};
