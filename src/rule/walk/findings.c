#include "rule/walk/findings.h"

#include "rule/body.h"

static void note_shared(void *has_any, uint32_t span, SpritehitRect shared) {
    (void)span;
    (void)shared;
    *(bool *)has_any = true;
}

static void check_room(RuleCheck *starts, const Walk *walk, SpriteId id) {
    Body start = body_of(&(Search){starts, starts->stage, .a = {id, 0}}, starts->question);
    ShArea places = {0};
    SpritehitStatus status = SPRITEHIT_OK;
    bool has_room = !body_starts_here(&start);
    if (!has_room && !(status = walk_contacts_of(walk, starts->stage, &start.parts, &places)))
        sh_area_visit_shared(&walk->regions.area, &places, note_shared, &has_room);
    FaultRecord miss = {
        {.kind = &MISS_RECORD}, .words = "leaves the body no room to start", .why = "no room"};
    if (status)
        walk_fail(starts, status);
    else if (!has_room)
        rule_check_add_fault(starts, miss, body_subject(&start), (Subject){0});
    sh_area_free(&places);
    body_free(&start);
}

Walk *walking_begin(RuleCheck *check, bool beyond_bounds) {
    uint64_t start = system_nanoseconds();
    Walk *walk = walk_for(check, beyond_bounds);
    check->stage->run->totals.check_ns += system_nanoseconds() - start;
    /* Where the body fits nowhere and has no start to miss, nothing has been asked. */
    check->compared = !walk || walk->regions.count || check->from->count;
    RuleCheck starts = *check;
    starts.a = check->from;
    SpriteId id;
    /* The starts of the level that a door leads to are no fault of the door. */
    for (SelectionCursor cursor = {0};
         walk && !check->home && selection_next(check->from, check->stage->scene, &cursor, &id);)
        check_room(&starts, walk, id);
    return walk;
}

void report_places(const RuleCheck *check, const RecordKind *kind, const Walk *walk,
                   SpritehitRect places, const char *words, const Sketch *sketch) {
    FaultRecord fault = {
        {kind, .area = sh_swept_rect(places, walk->body_box)}, .words = words, .sketch = sketch};
    rule_check_add_fault(check, fault, (Subject){0}, (Subject){0});
}
