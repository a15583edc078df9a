/* The variables of objects and instances, as properties. Their values are saved as source text. */
#include "base/number.h"
#include "base/path.h"
#include "level/gamemaker/room.h"

#include <ctype.h>
#include <strings.h>

static size_t name_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)text[length]) || text[length] == '_' ||
           (length && is_digit(text[length])))
        length++;
    return length;
}

/* The length of the string that starts here, with its quotes; 0 if none does. */
static size_t string_length(const char *text) {
    size_t length = *text == '"';
    while (length && text[length] && text[length] != '"')
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length ? length + (text[length] == '"') : 0;
}

/*
 * A name that the project does not list is either a resource that is gone, which is worth a
 * finding, or a variable or a macro. It is taken for the second if it is in capitals, is the
 * engine's own, or gives a coordinate.
 */
static bool is_a_literal(const Room *room, const char *name, const char *source) {
    static const char *const OF_THE_ENGINE[] = {"room", "room_first", "room_last",
                                                "id",   "self",       "other"};
    if (source[name_length(source)])
        return number_parse(source, &(double){0}, &(Error){0});
    return !*source || gm_path_of(room->project, source) ||
           (strpbrk(source, "abcdefghijklmnopqrstuvwxyz") &&
            words_find(WORDS_OF(OF_THE_ENGINE), source, strlen(source)) < 0 &&
            !ends_in_any(name, "_x _y") && strlen(name) > 1 &&
            !strchr("XY", name[strlen(name) - 1]));
}

static const char *unquoted(const char *string, Arena *arena) {
    char *text = arena_allocate(arena, strlen(string));
    size_t length = 0;
    for (const char *at = string + 1; *at && *at != '"'; at++)
        text[length++] = *(at += *at == '\\' && (at[1] == '"' || at[1] == '\\'));
    return text;
}

static uint32_t label_variable(const Room *room, const char *name, const char *source,
                               uint32_t chain) {
    Scene *scene = room->scene;
    bool is_a_string = *source && !source[string_length(source)];
    const char *value = is_a_string ? unquoted(source, &scene->arena) : source;
    if (!strcasecmp(source, "true") || !strcasecmp(source, "false"))
        value = tolower((unsigned char)*source) == 't' ? "true" : "false";
    chain = scene_property(scene, name, value, chain);
    if (!is_a_string && !is_a_literal(room, name, source))
        return scene_link(scene, LABEL_COMPUTED, "", chain);
    bool is_none = !strcmp(source, "noone") || !strcmp(source, "undefined");
    return is_none ? scene_link(scene, LABEL_THING_LINK, "", chain) : chain;
}

uint32_t gm_label_variables(const Room *room, const Json *list, uint32_t chain) {
    FOR_EACH_ITEM (variable, list) {
        const Json *overridden = json_get(variable, "propertyId");
        const char *name = json_get_text(overridden ? overridden : variable, "name");
        if (*name)
            chain = label_variable(room, name, json_get_text(variable, "value"), chain);
    }
    return chain;
}

static void blank_comments(char *code) {
    for (char *at = code; *at;) {
        size_t length = *at == '/' && at[1] == '/' ? strcspn(at, "\r\n") : 0;
        if (*at == '/' && at[1] == '*')
            length = strstr(at + 2, "*/") ? (size_t)(strstr(at + 2, "*/") + 2 - at) : strlen(at);
        memset(at, ' ', length);
        at += length ? length : (size_t)sh_max(1, (int64_t)string_length(at));
    }
}

static const char *after_blanks(const char *text) {
    return text + strspn(text, " \t\r\n");
}

/* The length of the name, number, string or single sign that starts here. */
static size_t token_length(const char *text) {
    const char *number_end = number_scan(text, &(double){0});
    size_t length =
        number_end ? (size_t)(number_end - text) : name_length(text) + string_length(text);
    return length ? length : *text != '\0';
}

/* Semicolons are optional, so a new line may start another statement, or go on with this one. */
static bool ends_a_statement(const char *text) {
    static const char *const OPERATORS[] = {"and", "or", "xor", "div", "mod"};
    text = after_blanks(text);
    return strchr(";}#", *text) ||
           (name_length(text) && words_find(WORDS_OF(OPERATORS), text, name_length(text)) < 0);
}

typedef struct Code {
    Room *room;
    uint32_t chain;
    Table locals;
    int64_t depth;    /* of brackets of any kind */
    bool is_governed; /* by a condition or a loop, which lasts until a semicolon or a closing brace
                       */
} Code;

static void label_if_assigned(Code *code, const char *name, size_t length) {
    const char *sign = after_blanks(name + length);
    const char *equals = sign + (*sign && strchr("+-*/|&", *sign));
    if (*equals != '=' || equals[1] == '=' || table_get(&code->locals, name, length))
        return;
    Arena *arena = &code->room->scratch;
    const char *value = after_blanks(equals + 1);
    const char *source = arena_text(arena, value, token_length(value));
    bool is_certain = sign == equals && !code->depth && !code->is_governed &&
                      ends_a_statement(value + strlen(source)) &&
                      !table_get(&code->locals, source, strlen(source));
    code->chain = label_variable(code->room, arena_text(arena, name, length),
                                 is_certain ? source : "(computed)", code->chain);
}

static uint32_t label_code(Room *room, char *text, uint32_t chain) {
    static const char *const GOVERNING[] = {"if",    "else",   "with", "for",
                                            "while", "repeat", "do",   "switch"};
    Code code = {room, .chain = chain};
    blank_comments(text);
    const char *last = "";
    for (const char *at = text; *(at = after_blanks(at)); last = at, at += token_length(at)) {
        size_t length = name_length(at);
        bool is_of_another = *last == '.' && !(last - text >= 4 && !strncmp(last - 4, "self", 4));
        if (length && name_length(last) == strlen("var") && !strncmp(last, "var", strlen("var")))
            table_add(&code.locals, at, length);
        if (length && !is_of_another)
            label_if_assigned(&code, at, length);
        code.depth += (strchr("{([", *at) != NULL) - (strchr("})]", *at) != NULL);
        code.is_governed |= words_find(WORDS_OF(GOVERNING), at, length) >= 0;
        code.is_governed &= code.depth || !strchr(";}", *at);
    }
    table_free(&code.locals, NULL);
    return code.chain;
}

/* An instance that a room inherits has its code beside the room that it comes from. */
static const char *find_creation_code(Room *room, const Json *instance) {
    Arena *arena = &room->scratch;
    const Json *original = json_get(instance, "inheritedItemId");
    bool inherits =
        json_is(original, JSON_OBJECT) && json_is(json_get(instance, "inheritCode"), JSON_TRUE);
    if (!inherits && !json_is(json_get(instance, "hasCreationCode"), JSON_TRUE))
        return NULL;
    const char *home =
        inherits ? path_join(arena, room->project->folder, json_get_text(original, "path"))
                 : room->scene->file;
    const char *name =
        arena_format(arena, "InstanceCreationCode_%s.gml", json_get_text(instance, "name"));
    const char *path = files_find(room->project->library->files, arena, path_folder(arena, home),
                                  name, &(Error){0});
    return path && path_exists(path) ? path : NULL;
}

bool gm_label_creation_code(Room *room, const Json *instance, uint32_t *chain, Error *error) {
    Files *files = room->project->library->files;
    const char *path = find_creation_code(room, instance);
    Input input;
    if (!path)
        return true;
    outside_note_text(&files->outside, path);
    if (!input_open(&input, files, path, INPUT_FILES_ONLY, error))
        return FAIL_AT(error, path, 0);
    Document code;
    bool ok =
        !input.size ||
        (document_load(&code, &input, error) &&
         (strlen(code.text) == code.size || FAIL(error, "it holds a NUL byte, so it is no text")));
    if (ok && input.size)
        *chain = label_code(room, code.text, *chain);
    input_close(&input);
    return ok || FAIL_AT(error, path, 0);
}
