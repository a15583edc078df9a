#include "finding/findings.h"

#include "finding/merging.h"

/* A finding that later ones may be merged into must stay in the list. */
static void relieve_if_due(Findings *findings) {
    if (findings->relieve && findings->list.count >= findings->due &&
        !findings->merging.by_key.count)
        findings->relieve(findings);
}

void findings_begin_rule(Findings *findings, size_t rule, bool merges_by_model,
                         bool merges_by_place) {
    assert(!findings->merging.by_key.count);
    findings->rule = rule;
    findings->merging = (Merging){merges_by_model, .by_place = merges_by_place};
}

void findings_end_rule(Findings *findings) {
    table_free(&findings->merging.by_key, NULL);
    arena_free(&findings->merging.arena);
    findings->merging = (Merging){0};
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

void findings_clear(Findings *findings) {
    for (size_t i = 0; i < findings->list.count; i++)
        finding_free(findings->list.items[i]);
    findings->list.count = 0;
}

void findings_free(Findings *findings) {
    findings_clear(findings);
    free(findings->list.items);
}
