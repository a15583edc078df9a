/* For the check `unreadable`: all the art that the rules before it needed could be read. */
#include "rule/kinds.h"

void check_readable(RuleCheck *check) {
    Stage *stage = check->stage;
    const Standard *standard = check->rule->standard;
    check->compared = true;
    for (size_t i = 0; i < stage->unreadable.count; i++) {
        uint32_t index = stage->unreadable.items[i].entry;
        const SceneEntry *entry = &stage->scene->entries.items[index];
        if (named_holds_entry(stage_name(stage, standard->except), stage->scene, index))
            continue;
        Error error;
        error_set(&error, "%s", stage->unreadable.items[i].message);
        error.line = entry->line;
        FaultRecord fault =
            error_as_a_fault(check->rule->name, stage->scene->file, &error, &stage->arena);
        fault.mistake = fault.known_by;
        if (named_holds_entry(stage_name(stage, standard->warn), stage->scene, index))
            fault.record.severity = SEVERITY_WARNING;
        /* The sprite cannot be placed, so it is named only to those who count by it. */
        Subject counted = {{loose_id(index), 0},
                           .thing =
                               rule_check_only_counts(check) && !entry->layer ? entry->thing : 0};
        rule_check_add_fault(check, fault, counted, (Subject){0});
    }
}
