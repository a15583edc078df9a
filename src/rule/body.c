#include "rule/body.h"

Question overlap_question(const RuleCheck *check) {
    Question question = *check->question;
    question.query = (SpritehitQuery){.method = question.query.method};
    return question;
}

Body body_of(const Search *search, const Question *question) {
    Body body = {{search->check, search->stage, search->a, .is_quiet = search->is_quiet},
                 question,
                 .frame = search->a.frame};
    const Selection *a = search->check->a;
    selection_add_parts(a, search->stage->scene, a, search->a.sprite, &body.parts);
    return body;
}

Body body_on_side(const RuleCheck *check, Selection *side, SpriteId id, RuleCheck *side_check) {
    *side_check = *check;
    side_check->a = side;
    return body_of(&(Search){side_check, check->stage, .a = {id, 0}}, check->question);
}

void each_thing(RuleCheck *check, const Question *question, BodyStep *step) {
    SpriteId id;
    for (SelectionCursor cursor = {0};
         selection_next(check->a, check->stage->scene, &cursor, &id) &&
         rule_check_goes_on(check);) {
        Body body = body_of(&(Search){check, check->stage, .a = {id, 0}}, question);
        if (body_starts_here(&body))
            step(&body);
        body_free(&body);
    }
}

void body_free(Body *body) {
    free(body->search.near.items);
    free(body->parts.items);
    free(body->hit.items);
}

Subject body_subject(const Body *body) {
    const RuleCheck *check = body->search.check;
    Subject subject = subject_of(check, check->a, (FrameRef){body->parts.items[0], body->frame});
    if (body->parts.count > 1)
        subject.joined = body->parts;
    return subject;
}

ShExtent body_extent(const Body *body) {
    ShExtent extent = stage_extent(body->search.stage, body->parts.items[0]);
    for (size_t i = 1; i < body->parts.count; i++)
        extent = sh_extent_join(extent, stage_extent(body->search.stage, body->parts.items[i]));
    return extent;
}

SpritehitGroup *body_join(const Body *body, SpritehitMover *mover) {
    if (body->parts.count > 1)
        return stage_join(body->search.stage, body->parts.items, body->parts.count, mover);
    stage_place(body->search.stage, (FrameRef){body->parts.items[0], body->frame}, mover);
    return NULL;
}

bool body_take_part(Body *body, SpriteId part, SpritehitPixel move) {
    Search *search = &body->search;
    search->a.sprite = part;
    search_take_frame(search, body->frame);
    return !spritehit_move(&search->mover.sprite,
                           (SpritehitVector){(double)move.x, (double)move.y});
}

static bool block(Body *body, FrameRef blocker) {
    body->has_blocker = true;
    body->blocked_part = body->search.a.sprite;
    body->blocker = blocker;
    return true;
}

static bool hits_loose(Body *body, SpriteId id) {
    Counterpart b = {.first.sprite = id};
    uint32_t end;
    for (search_partner_frames(&body->search, id, &b.first.frame, &end); b.first.frame < end;
         b.first.frame++)
        if (search_collides(&body->search, b, body->question))
            return block(body, b.first);
    return false;
}

static bool hits_cells(Body *body, const SpriteId *cells, size_t count) {
    if (!search_hits_cells(&body->search, cells, count, body->question, &body->hit))
        return false;
    return !body->hit.count || block(body, (FrameRef){body->hit.items[0], 0});
}

static bool part_is_blocked(Body *body) {
    Search *search = &body->search;
    const SpriteIds *near = &search->near;
    search_gather(search, &search->mover, body->question->query.clearance, &search->near);
    for (size_t i = 0; i < near->count;) {
        size_t cells = search_layer_run(search, near->items + i, near->count - i);
        if (cells ? hits_cells(body, near->items + i, cells) : hits_loose(body, near->items[i]))
            return true;
        i += cells ? cells : 1;
    }
    return search->unanswered;
}

bool body_is_free(void *context, SpritehitPixel move) {
    Body *body = context;
    if (body->has_blocker && body_take_part(body, body->blocked_part, move) &&
        search_collides(&body->search, (Counterpart){.first = body->blocker}, body->question))
        return false;
    for (size_t i = 0; i < body->parts.count; i++)
        if (!body_take_part(body, body->parts.items[i], move) || part_is_blocked(body))
            return false;
    return true;
}
