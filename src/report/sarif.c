/* SARIF 2.1.0, which code scanning shows as alerts. The results stream, so the rules come after
 * them. */
#include "base/escape.h"
#include "base/path.h"
#include "base/phrases.h"
#include "model/game.h"
#include "report/printer.h"

#include <ctype.h>

#define HEAD                                                                                       \
    "{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\",\"version\":\"2.1.0\",\"properties\":{\"writtenBy\":\"spritehit\"},"

typedef struct Sarif {
    Strings rules;
    Table known;
    Bytes failures; /* the notifications of what could not be answered */
    bool has_results;
    Arena arena;
} Sarif;

bool sarif_wrote(const Glimpse *file) {
    return !strncmp(file->head, HEAD, strlen(HEAD));
}

void sarif_begin(Printer *printer) {
    printer->state = must_allocate_zeros(1, sizeof(Sarif));
    put_text(printer->out, HEAD "\"runs\":[{\"results\":[");
}

/* A viewer would make a link of a name in brackets, and a placeholder of one in braces. */
static void say_message(Bytes *json, const char *key, const char *words) {
    Bytes plain = {0};
    say_anew(&plain);
    for (const char *at = words; *at; at++)
        say_format(&plain, "%s%c",
                   strchr("[]", *at) ? "\\"
                   : *at == '{'      ? "{"
                   : *at == '}'      ? "}"
                                     : "",
                   *at);
    say_format(json, "\"%s\":{\"text\":\"", key);
    say_escaped(json, plain.items, ESCAPE_JSON);
    say(json, "\"}");
    free(plain.items);
}

static void say_location(Bytes *json, const Record *record) {
    if (!record->file || !strcmp(record->file, "-"))
        return;
    Arena arena = {0};
    const char *path = path_tidy(&arena, path_in_the_workspace(&arena, record->file));
    say(json, ",\"locations\":[{\"physicalLocation\":{\"artifactLocation\":{\"uri\":\"");
    say(json, *path == '/' ? "file://" : "");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        say_format(json, (*at < 128 && isalnum(*at)) || strchr("/-._~", *at) ? "%c" : "%%%02X",
                   *at);
    long line = record->line ? record->line : 1;
    say_format(
        json,
        "\"},\"region\":{\"startLine\":%ld,\"startColumn\":1,\"endLine\":%ld,\"endColumn\":2}}}]",
        line, line);
    arena_free(&arena);
}

static void say_result(Bytes *json, const Record *record, const char *level) {
    Bytes words = {0};
    record->kind->say_sentence(say_anew(&words), record);
    say_target(&words, record);
    say_merged(&words, record);
    say_between(&words, " (id ", *record->id ? record->id : NULL, ")");
    say_format(json, "\"level\":\"%s\",", level);
    say_message(json, "message", words.items);
    say_location(json, record);
    free(words.items);
}

void sarif_record(Printer *printer, const Record *record) {
    Sarif *sarif = printer->state;
    Outcome outcome = record_outcome(record);
    if (outcome == OUTCOME_ERROR) {
        say(&sarif->failures, sarif->failures.count ? ",\n{" : "\n{");
        say_result(&sarif->failures, record, "error");
        say(&sarif->failures, "}");
    }
    if (!record_is_a_failure(record))
        return;
    const char *rule = record->rule ? record->rule : record->kind->verdict(record);
    if (table_add(&sarif->known, rule, strlen(rule)))
        LIST_ADD(&sarif->rules, arena_string(&sarif->arena, rule));
    Bytes *json = say_anew(&printer->phrase);
    say(json, sarif->has_results ? ",\n{\"ruleId\":\"" : "\n{\"ruleId\":\"");
    say_escaped(json, rule, ESCAPE_JSON);
    say(json, "\",");
    say_result(json, record, outcome == OUTCOME_WARNED ? "warning" : "error");
    /* GitHub reads only the fingerprint of this name. */
    if (*record->id)
        say_format(
            json,
            ",\"fingerprints\":{\"spritehitId/v1\":\"%s\"},\"partialFingerprints\":{\"primaryLocationLineHash\":\"%s\"}",
            record->id, record->id);
    say(json, "}");
    put_text(printer->out, json->items);
    sarif->has_results = true;
}

static void say_rule(Bytes *json, const char *name) {
    int check = words_find(WORDS_OF(CHECKS), name, strlen(name));
    const char *about = check < 0 ? name : CHECKS[check].about;
    say(json, "{\"id\":\"");
    say_escaped(json, name, ESCAPE_JSON);
    say(json, "\",");
    say_message(json, "shortDescription", about);
    say(json, ",");
    say_message(json, "fullDescription", about);
    say(json, ",");
    say_message(
        json, "help",
        "Mend it, or add it to the baseline. In a project, 'spritehit accept ID' does that.");
    say(json, "}");
}

void sarif_end(Printer *printer) {
    Sarif *sarif = printer->state;
    Bytes *json = say_anew(&printer->phrase);
    say_format(json,
               "],\n\"tool\":{\"driver\":{\"name\":\"spritehit\",\"version\":\"%s\",\"rules\":[",
               VERSION);
    for (size_t i = 0; i < sarif->rules.count; i++) {
        say(json, i ? ",\n" : "\n");
        say_rule(json, sarif->rules.items[i]);
    }
    say_format(
        json, "]}},\n\"invocations\":[{\"executionSuccessful\":%s,\"toolExecutionNotifications\":[",
        sarif->failures.count ? "false" : "true");
    say_between(json, "", sarif->failures.items, "");
    say(json, "]}]}]}\n");
    put_text(printer->out, json->items);
    table_free(&sarif->known, NULL);
    arena_free(&sarif->arena);
    free(sarif->rules.items);
    free(sarif->failures.items);
    free(sarif);
}
