/* `unique`: no earlier thing of `b` is a copy of a thing of `a`, in the same place. */
#include "record/fault.h"
#include "rule/body.h"
#include "rule/kinds.h"

static bool tells_things_apart(const Label *label) {
    return !label->is_incidental && !label_is_a_link(label) && label->kind != LABEL_ID &&
           label->kind != LABEL_LAYER;
}

/* Its class, tile, scene file, name and properties, sorted. */
static void list_traits(const Scene *scene, uint32_t number, Strings *traits) {
    Table keys = {0};
    FOR_EACH_OWN_LABEL (label, scene, number) {
        if (label->kind == LABEL_LAYER && scene_lead(scene, number)->layer)
            break;
        bool is_overridden = label->kind == LABEL_PROPERTY &&
                             !table_add(&keys, label->text, strcspn(label->text, "="));
        if (!is_overridden && tells_things_apart(label))
            LIST_ADD(traits, label->text);
    }
    table_free(&keys, NULL);
    strings_sort(traits);
}

static bool are_alike(const Scene *scene, uint32_t first, uint32_t second) {
    Strings traits[2] = {0};
    list_traits(scene, first, &traits[0]);
    list_traits(scene, second, &traits[1]);
    bool alike = traits[0].count == traits[1].count;
    for (size_t i = 0; alike && i < traits[0].count; i++)
        alike = !strcmp(traits[0].items[i], traits[1].items[i]);
    free(traits[0].items);
    free(traits[1].items);
    return alike;
}

static bool lie_alike(ShExtent a, ShExtent b, double tolerance) {
    const double rounding = 1e-6;
    return sh_most(sh_most(fabs(a.x0 - b.x0), fabs(a.y0 - b.y0)),
                   sh_most(fabs(a.x1 - b.x1), fabs(a.y1 - b.y1))) <= tolerance + rounding;
}

static bool is_earlier(const RuleCheck *check, SpriteId b, SpriteId a) {
    const Scene *scene = check->stage->scene;
    uint32_t of_a = selection_thing_of(check->a, scene, a);
    uint32_t of_b = selection_thing_of(check->b, scene, b);
    return of_b != of_a ? of_b < of_a : (uint32_t)b < (uint32_t)a;
}

static bool is_original(const Search *search, const Body *copy, SpriteId id) {
    const RuleCheck *check = search->check;
    const Scene *scene = search->stage->scene;
    if (!is_earlier(check, id, search->a.sprite))
        return false;
    RuleCheck mirror;
    Search mirrored = search_mirrored(search, (FrameRef){id, 0}, &mirror);
    Body other = body_of(&mirrored, check->question);
    bool is_one = lie_alike(body_extent(copy), body_extent(&other), check->question->tolerance) &&
                  are_alike(scene, selection_thing_of(check->a, scene, search->a.sprite),
                            selection_thing_of(check->b, scene, id));
    body_free(&other);
    return is_one;
}

static void check_thing(Search *search) {
    const RuleCheck *check = search->check;
    Body body = body_of(search, check->question);
    SpritehitMover envelope = envelope_of(body_extent(&body));
    search->near.count = 0;
    if (body_starts_here(&body))
        search_gather(search, &envelope, check->question->tolerance + 1, &search->near);
    for (size_t i = 0; i < search->near.count; i++) {
        FrameRef original = {search->near.items[i], 0};
        if (!is_original(search, &body, original.sprite))
            continue;
        FaultRecord copy = {
            {&COPY_RECORD, .advice = "delete it"}, .words = "is a copy of ", .other = OTHER_NAMED};
        rule_check_add_fault(check, copy, body_subject(&body),
                             subject_of(check, check->b, original));
        break;
    }
    body_free(&body);
}

void check_unique(RuleCheck *check) {
    search_each_sprite(check, check_thing);
}
