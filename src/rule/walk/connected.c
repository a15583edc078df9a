/* `connected`: the body can get to every place at which it shares a pixel with `a`. */
#include "rule/kinds.h"
#include "rule/walk/findings.h"

void check_connected(RuleCheck *check) {
    Walk *walk = walking_begin(check, false);
    if (!walk)
        return;
    ShArea on_a = {0};
    SpritehitStatus status = walk_contacts(walk, check->stage, check->a, &on_a);
    const bool *is_wanted = regions_holding(check->stage, &walk->regions, &on_a);
    sh_area_free(&on_a);
    if (status) {
        walk_fail(check, status);
        return;
    }
    for (uint32_t i = 0; i < walk->regions.count && rule_check_goes_on(check); i++)
        if (is_wanted[i] && !walk->is_reached[i])
            report_places(check, &POCKET_RECORD, walk, walk->regions.items[i].box,
                          "has room for the body, but no way leads there",
                          walk_sketch(check->stage, walk, NULL));
}
