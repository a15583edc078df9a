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

/* A name in capitals is a macro, unless it is a resource's. Any other may be a room that is gone.
 */
static bool is_a_literal(const Room *room, const char *source) {
    if (source[name_length(source)])
        return number_parse(source, &(double){0}, &(Error){0});
    return gm_path_of(room->project, source) || strpbrk(source, "abcdefghijklmnopqrstuvwxyz") ||
           !*source;
}

static const char *unquoted(const char *string, Arena *arena) {
    char *text = arena_allocate(arena, strlen(string));
    size_t length = 0;
    for (const char *at = string + 1; *at && *at != '"'; at++)
        text[length++] = *(at += *at == '\\' && (at[1] == '"' || at[1] == '\\'));
    return text;
}

static uint32_t label_variable(const Room *room, const char *name, const char *source,
                               bool is_certain, uint32_t chain) {
    Scene *scene = room->scene;
    bool is_a_string = *source && !source[string_length(source)];
    const char *value = is_a_string ? unquoted(source, &scene->arena) : source;
    if (!strcasecmp(source, "true") || !strcasecmp(source, "false"))
        value = tolower((unsigned char)*source) == 't' ? "true" : "false";
    chain = scene_property(scene, name, value, chain);
    if (!is_certain || !(is_a_string || is_a_literal(room, source)))
        return scene_link(scene, LABEL_COMPUTED, "", chain);
    bool is_none = !strcmp(source, "noone") || !strcmp(source, "undefined");
    return is_none ? scene_link(scene, LABEL_THING_LINK, "", chain) : chain;
}

uint32_t gm_label_variables(const Room *room, const Json *list, uint32_t chain) {
    FOR_EACH_ITEM (variable, list) {
        const Json *overridden = json_get(variable, "propertyId");
        const char *name = json_get_text(overridden ? overridden : variable, "name");
        if (*name)
            chain = label_variable(room, name, json_get_text(variable, "value"), true, chain);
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

/* Whether the next statement runs only as this one decides. */
static bool governs_the_next(const char *statement) {
    static const char *const WORDS[] = {"if", "else", "with", "for", "while", "repeat"};
    size_t length = name_length(statement);
    return words_find(WORDS_OF(WORDS), statement, length) >= 0 &&
           (!statement[length] || statement[strlen(statement) - 1] == ')' ||
            !strchr(statement, '='));
}

/* The name that the statement sets or changes is cut out in place. */
static uint32_t label_statement(const Room *room, char *statement, bool is_certain,
                                uint32_t chain) {
    statement += strncmp(statement, "self.", strlen("self.")) ? 0 : strlen("self.");
    size_t length = name_length(statement);
    char *sign = statement + length + strspn(statement + length, " \t");
    char *equals = sign + (*sign && strchr("+-*/|&", *sign));
    if (!length || *equals != '=' || equals[1] == '=')
        return chain;
    char *source = text_trim(sign == equals ? equals + 1 : sign);
    const char *name = arena_text(&room->scene->arena, statement, length);
    return label_variable(room, name, source, is_certain, chain);
}

/* What is set within braces, or under a condition, may or may not happen. */
static uint32_t label_code(const Room *room, char *code, uint32_t chain) {
    blank_comments(code);
    int64_t depth = 0;
    bool is_governed = false;
    for (char *at = code, end = ';'; end; at++) {
        char *statement = at;
        while (*at && !strchr(";\r\n{}", *at))
            at += sh_max(1, (int64_t)string_length(at));
        end = *at;
        *at = '\0';
        statement = text_trim(statement);
        if (*statement) {
            bool governs = governs_the_next(statement);
            chain = label_statement(room, statement, !depth && !is_governed, chain);
            is_governed = governs;
        }
        is_governed &= end != '{' && end != '}';
        depth += (end == '{') - (end == '}');
    }
    return chain;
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
    const char *path = arena_format(arena, "%sInstanceCreationCode_%s.gml",
                                    path_folder(arena, home), json_get_text(instance, "name"));
    return path_exists(path) ? path : NULL;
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
