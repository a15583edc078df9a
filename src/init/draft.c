#include "init/draft.h"

#include "base/escape.h"
#include "base/phrases.h"

enum { LINE_WIDTH = 100, RULE_INDENT = 6 };

Names names_joined(Arena *arena, Names first, Names second) {
    Names both = {ARENA_NEW(arena, const char *, first.count + second.count), 0};
    for (size_t i = 0; i < first.count; i++)
        both.items[both.count++] = first.items[i];
    for (size_t i = 0; i < second.count; i++)
        both.items[both.count++] = second.items[i];
    return both;
}

Names names_of(Arena *arena, const Strings *strings) {
    return names_joined(arena, (Names){strings->items, strings->count}, (Names){0});
}

Names one_name(Arena *arena, const char *name) {
    return (Names){arena_copy(arena, &name, sizeof name), 1};
}

static void say_text(Bytes *json, const char *text) {
    say(json, "\"");
    say_escaped(json, text, ESCAPE_JSON);
    say(json, "\"");
}

static void say_key(Bytes *json, int indent, const char *key) {
    say_format(json, "%s\n%*s\"%s\": ", json->items[json->count - 1] == '{' ? "" : ",", indent, "",
               key);
}

void say_list_member(Bytes *json, int indent, const char *key, Names names) {
    if (!names.count)
        return;
    say_key(json, indent, key);
    size_t width = (size_t)indent + strlen(key) + 4;
    for (size_t i = 0; i < names.count; i++) {
        size_t more = strlen(names.items[i]) + 4;
        bool wraps = i && width + more > LINE_WIDTH;
        say(json, i ? "," : "[");
        if (wraps)
            say_format(json, "\n%*s", indent + 2, "");
        else if (i)
            say(json, " ");
        width = (wraps ? (size_t)indent : width) + more;
        say_text(json, names.items[i]);
    }
    say(json, "]");
}

static void say_member(Bytes *json, const char *key, const char *text) {
    if (!text)
        return;
    say_key(json, RULE_INDENT, key);
    say_text(json, text);
}

static void say_side(Bytes *json, const char *key, Names names) {
    if (names.count == 1)
        say_member(json, key, names.items[0]);
    else
        say_list_member(json, RULE_INDENT, key, names);
}

static void say_length(Bytes *json, const char *key, double length) {
    if (length <= 0)
        return;
    say_key(json, RULE_INDENT, key);
    say_format(json, "%g", length);
}

static void say_destination(Bytes *json, const Destination *to) {
    static const char *const KEYS[DOOR_KEY_COUNT] = {"level", "x", "y", "thing"};
    say_key(json, RULE_INDENT, "to");
    const char *before = "{";
    for (DoorKey key = 0; key < DOOR_KEY_COUNT; key++) {
        if (!to->properties[key])
            continue;
        say_format(json, "%s\"%s\": ", before, KEYS[key]);
        say_text(json, to->properties[key]);
        before = ", ";
    }
    say(json, to->counts_cells ? ", \"unit\": \"cell\"}" : "}");
}

void say_draft(Bytes *json, const Draft *draft) {
    say(json, "{");
    say_member(json, "name", draft->name);
    say_member(json, "note", draft->note);
    say_side(json, "a", draft->a);
    if (draft->is_for_doors)
        say_destination(json, &draft->to);
    say_member(json, "expect", draft->expect ? draft->expect : "clear");
    say_side(json, "b", draft->b);
    say_side(json, "from", draft->from);
    say_member(json, "as", draft->as);
    say_member(json, "at", draft->at);
    say_length(json, "tolerance", draft->tolerance);
    say_length(json, "clearance", draft->clearance);
    if (draft->own) {
        say_key(json, RULE_INDENT, "own");
        say(json, "true");
    }
    say_list_member(json, RULE_INDENT, "optional", draft->optional);
    say_format(json, "\n%*s}", RULE_INDENT - 2, "");
}
