#include "core/walk/contacts.h"

#include "core/walk/cover.h"

#include <stdlib.h>

/* Any pixel of a placed sprite lies within this. */
#define EVERYWHERE sh_rect_grow((SpritehitRect){0, 0, 1, 1}, 1 << 29)

static void add_meetings(ShStamps *stamps, const ShArea *body, const ShArea *area,
                         SpritehitPixel move) {
    for (size_t i = 0; i < body->stripe_count; i++) {
        for (uint32_t k = body->stripes[i].first; k < body->stripes[i].end; k++) {
            SpritehitRect rect = sh_mirrored_rect(sh_span_rect(&body->stripes[i], body->spans[k]));
            sh_stamps_add_sums(stamps, area,
                               (SpritehitRect){rect.x + move.x, rect.y + move.y, rect.w, rect.h});
        }
    }
}

static const ShPattern *learn_area(ShContacts *contacts, const ShArea *pixels) {
    ShPattern *pattern = calloc(1, sizeof *pattern);
    if (!pattern) {
        contacts->stamps.status = SPRITEHIT_NO_MEMORY;
        return NULL;
    }
    pattern->earlier = contacts->patterns;
    contacts->patterns = pattern;
    if (!pixels->span_count)
        return pattern;
    pattern->box =
        sh_swept_rect(sh_area_bounds(pixels), sh_mirrored_rect(sh_area_bounds(contacts->body)));
    ShStamps stamps = {0};
    add_meetings(&stamps, contacts->body, pixels,
                 (SpritehitPixel){-pattern->box.x, -pattern->box.y});
    contacts->stamps.status = sh_stamps_unite(&stamps, EVERYWHERE, &pattern->area);
    /* Every pattern is kept to the end, so only a limit on their sum bounds the memory. */
    contacts->pattern_spans += pattern->area.span_count;
    if (!contacts->stamps.status && contacts->pattern_spans > SH_MOST_WALL_PIECES)
        contacts->stamps.status = SPRITEHIT_TOO_INTRICATE;
    return contacts->stamps.status ? NULL : pattern;
}

static const ShPattern *learn_within(ShContacts *contacts, const SpritehitSprite *sprite,
                                     SpritehitRect window) {
    ShArea pixels = {0};
    if (!contacts->stamps.status)
        contacts->stamps.status = sh_area_of_sprite(&pixels, sprite, window, true);
    const ShPattern *pattern = contacts->stamps.status ? NULL : learn_area(contacts, &pixels);
    sh_area_free(&pixels);
    return pattern;
}

const ShPattern *sh_contacts_learn(ShContacts *contacts, const SpritehitSprite *sprite) {
    return learn_within(contacts, sprite, EVERYWHERE);
}

void sh_contacts_add_copy(ShContacts *contacts, const ShPattern *pattern, SpritehitPixel move) {
    if (!pattern)
        return;
    SpritehitRect box = {pattern->box.x + move.x, pattern->box.y + move.y, pattern->box.w,
                         pattern->box.h};
    if (sh_rect_meet(box, contacts->clip).w)
        sh_stamps_add(&contacts->stamps, box, pattern->area.span_count > 1 ? &pattern->area : NULL);
}

void sh_contacts_add(ShContacts *contacts, const SpritehitSprite *sprite) {
    SpritehitRect window = sh_swept_rect(contacts->clip, sh_area_bounds(contacts->body));
    if (sh_rect_meet(window, sh_reached_pixels(sh_world_extent(sprite))).w)
        sh_contacts_add_copy(contacts, learn_within(contacts, sprite, window), (SpritehitPixel){0});
}

/* Adds the pixels of an area as if they were a sprite. */
static void add_area(ShContacts *contacts, const ShArea *area) {
    add_meetings(&contacts->stamps, contacts->body, area, (SpritehitPixel){0});
}

SpritehitStatus sh_contacts_finish(ShContacts *contacts, ShArea *places) {
    SpritehitStatus status = sh_stamps_unite(&contacts->stamps, contacts->clip, places);
    while (contacts->patterns) {
        ShPattern *pattern = contacts->patterns;
        contacts->patterns = pattern->earlier;
        sh_area_free(&pattern->area);
        free(pattern);
    }
    return status;
}

SpritehitStatus sh_places_inside(ShArea *places, const ShArea *body,
                                 const SpritehitSprite *sprite) {
    enum { PIXELS, BOX, OUTSIDE, STICKING_OUT, FITTING, AREAS };
    ShArea areas[AREAS] = {{0}};
    SpritehitStatus status = sh_area_of_sprite(&areas[PIXELS], sprite, EVERYWHERE, false);
    SpritehitRect box = sh_area_bounds(&areas[PIXELS]);
    SpritehitRect own = sh_area_bounds(body);
    ShContacts contacts = {body, .clip = sh_rect_between(box.x - own.x, box.y - own.y,
                                                         box.x + box.w - own.x - own.w + 1,
                                                         box.y + box.h - own.y - own.h + 1)};
    if (!status)
        status = sh_area_of_rect(&areas[BOX], box);
    if (!status)
        status = sh_area_without(&areas[OUTSIDE], &areas[BOX], &areas[PIXELS]);
    if (!status) {
        add_area(&contacts, &areas[OUTSIDE]);
        status = sh_contacts_finish(&contacts, &areas[STICKING_OUT]);
    }
    if (!status)
        status = sh_area_of_rect(&areas[FITTING], contacts.clip);
    if (!status)
        status = sh_area_without(places, &areas[FITTING], &areas[STICKING_OUT]);
    for (int i = 0; i < AREAS; i++)
        sh_area_free(&areas[i]);
    return status;
}
