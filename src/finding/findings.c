#include "finding/findings.h"

#include "base/path.h"
#include "finding/merging.h"

/* A finding that later ones may be merged into must stay in the list. */
static void relieve_if_due(Findings *findings) {
    if (findings->relieve && findings->list.count >= findings->due &&
        !findings->merging.by_key.count && !findings->merging.by_text.count)
        findings->relieve(findings);
}

void findings_begin_rule(Findings *findings, size_t rule, bool merges_by_model,
                         bool merges_by_place) {
    assert(!findings->merging.by_key.count);
    findings->rule = rule;
    findings->merging.by_model = merges_by_model;
    findings->merging.by_place = merges_by_place;
}

void findings_end_rule(Findings *findings) {
    table_free(&findings->merging.by_key, NULL);
    findings->merging.by_model = findings->merging.by_place = false;
    relieve_if_due(findings);
}

static void append(Findings *findings, Stage *stage, Finding *draft) {
    draft->rule = findings->rule;
    draft->arrival = findings->arrivals++;
    LIST_ADD(&findings->list, finding_new(draft, findings->are_only_counted ? NULL : stage));
    relieve_if_due(findings);
}

void findings_add(Findings *findings, Stage *stage, Finding *draft) {
    findings->failures += finding_fails(draft);
    if (!finding_fails(draft) || !merge_into_earlier(findings, stage, draft))
        append(findings, stage, draft);
}

void findings_add_error(Findings *findings, const char *file, const Error *error) {
    findings->failures++;
    append(findings, NULL,
           &(Finding){.error = {{&ERROR_RECORD, .file = file, .line = file ? error->line : 0},
                                .message = error->message},
                      .contact = -INFINITY});
}

/* The message without the level's own place, which a record gives apart. */
static const char *without_place(const char *message, const char *file) {
    size_t length = strlen(file);
    if (strncmp(message, file, length) != 0 || message[length] != ':')
        return message;
    return message + length + strspn(message + length, ":0123456789") + 1;
}

/* Its cause and the file at fault, which do not depend on the folder that the run started in. */
static const char *last_two_clauses(const char *message) {
    const char *starts[2] = {message, message};
    for (const char *at = message; (at = strstr(at, ": "));) {
        starts[0] = starts[1];
        starts[1] = at += 2;
    }
    return path_base_name(starts[0]);
}

FaultRecord error_as_a_fault(const char *rule, const char *file, const Error *error, Arena *arena) {
    const char *cause = arena_string(arena, without_place(error->message, file));
    return (FaultRecord){{&LEVEL_RECORD, .file = file, .rule = rule, .line = error->line},
                         .expect = "readable",
                         .words = arena_format(arena, "it cannot be checked whole: %s", cause),
                         .known_by = last_two_clauses(cause),
                         .is_plain = true};
}

void findings_clear(Findings *findings) {
    for (size_t i = 0; i < findings->list.count; i++)
        finding_free(findings->list.items[i]);
    findings->list.count = 0;
}

void findings_free(Findings *findings) {
    findings_clear(findings);
    free(findings->list.items);
    table_free(&findings->merging.by_text, NULL);
    arena_free(&findings->merging.arena);
}
