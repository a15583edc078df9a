#include "record/omission.h"

#include "base/escape.h"
#include "base/phrases.h"

#include <inttypes.h>

static const struct {
    const char *key, *title;
} WORDS[OMISSION_COUNT] = {
    [OMITS_EXCLUDED] = {"excluded", "excluded"},
    [OMITS_NO_LEVEL] = {"no_level", "no level, as it has no wall, start, goal or door"},
    [OMITS_PARTS] = {"parts", "checked only where levels hold it"},
    [OMITS_SCENERY] = {"scenery", "scenery"},
    [OMITS_EXCEPTED] = {"excepted", "excepted"},
    [OMITS_OFF] = {"off", "checks that are off"},
    [OMITS_LACKING] = {"lacking", "checks that cannot run"},
    [OMITS_STARTLESS] =
        {"no_start",
         "no start, so the walk began at its doors, its open edges or its largest room"},
    [OMITS_DOORS] = {"doors", "doors whose target is excluded, or known only as the game runs"},
    [OMITS_ART] = {"art", "ignored in the art"},
    [OMITS_GRAVITY] = {"gravity", "gravity: the body walks in four directions, as seen from above"},
    [OMITS_THINGS] = {"things", "that no rule is about"},
};

void say_omissions_as_json(Bytes *json, const Omissions *omissions) {
    say(json, "{");
    for (Omission which = 0; which < OMITS_GRAVITY; which++) {
        const Strings *list = &omissions->lists[which];
        say_format(json, "\"%s\":[", WORDS[which].key);
        for (size_t i = 0; i < list->count; i++) {
            say(json, i ? "," : "");
            say_quoted(json, list->items[i]);
        }
        say(json, "],");
    }
    say_format(json, "\"%s\":%s,\"%s\":%" PRIu64 "}", WORDS[OMITS_GRAVITY].key,
               omissions->gravity ? "true" : "false", WORDS[OMITS_THINGS].key, omissions->things);
}

void say_omission(Bytes *text, const Omissions *omissions, Omission which, size_t most_named) {
    const Strings *list = &omissions->lists[which];
    if (which == OMITS_THINGS && omissions->things) {
        say_count(text, omissions->things, "thing");
        say_between(text, " ", WORDS[which].title, "");
    }
    if (list->count || (which == OMITS_GRAVITY && omissions->gravity))
        say(text, WORDS[which].title);
    for (size_t i = 0; i < list->count && i < most_named; i++)
        say_between(text, i ? ", " : ": ", list->items[i], "");
    if (list->count > most_named)
        say_format(text, " and %zu more", list->count - most_named);
}

void omissions_free(Omissions *omissions) {
    for (Omission which = 0; which < OMISSION_COUNT; which++)
        free(omissions->lists[which].items);
}
