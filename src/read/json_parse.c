/* Builds the tree from the events of the parser, which is YAJL. */
#include "base/number.h"
#include "read/json.h"

#include <string.h>
#include <yajl/yajl_parse.h>

enum { MAX_VALUES = 20 * 1000 * 1000, MAX_LINE = (1 << 29) - 1 };

static const char BLANKS[] = " \t\r\n";

typedef struct Builder {
    yajl_handle parser;
    JsonStyle style;
    Arena *arena;
    Error *error;
    char *start, *end;
    char *at;            /* the end of the last token that was taken */
    const char *newline; /* the first that is not counted yet, or `end` */
    long line;
    const char *key;             /* of the value that comes next */
    LIST(Json) open;             /* the holders that are not closed, each with its items so far */
    size_t holders[MAX_NESTING]; /* where in that list they are */
    size_t depth, values;
} Builder;

static const char *next_newline(const char *from, const char *end) {
    const char *newline = memchr(from, '\n', (size_t)(end - from));
    return newline ? newline : end;
}

static inline void catch_up(Builder *builder) {
    builder->at = builder->start + yajl_get_bytes_consumed(builder->parser);
    for (; builder->newline < builder->at; builder->line += builder->line < MAX_LINE)
        builder->newline = next_newline(builder->newline + 1, builder->end);
}

/* The parser has not read past the value yet, so it never sees a comma that is taken out here. */
static inline int end_value(const Builder *builder) {
    if (builder->style == JSON_STRICT || !builder->depth)
        return true;
    char *comma = builder->at + strspn(builder->at, BLANKS);
    const char *next = *comma == ',' ? comma + 1 + strspn(comma + 1, BLANKS) : "";
    if (*next == '}' || *next == ']')
        *comma = ' ';
    return true;
}

static inline bool add(Builder *builder, JsonType type, const char *text, size_t length) {
    catch_up(builder);
    LIST_ADD(&builder->open,
             (Json){builder->key, .text = text, (uint32_t)length, (unsigned)builder->line, type});
    builder->key = NULL;
    return ++builder->values <= MAX_VALUES ||
           FAIL(builder->error, "it is past the limit of 20 million values");
}

/* A text without escapes stays where it is, and its closing quote gives way to a NUL. */
static const char *keep(Builder *builder, const unsigned char *text, size_t length) {
    uintptr_t offset = (uintptr_t)text - (uintptr_t)builder->start;
    if (offset < (uintptr_t)(builder->end - builder->start)) {
        builder->start[offset + length] = '\0';
        return builder->start + offset;
    }
    if (!memchr(text, '\0', length))
        return arena_text(builder->arena, (const char *)text, length);
    error_set(builder->error, "invalid JSON: a text holds the character \\u0000");
    return NULL;
}

static int on_null(void *builder) {
    return add(builder, JSON_NULL, NULL, 0) && end_value(builder);
}

static int on_boolean(void *builder, int is_true) {
    return add(builder, is_true ? JSON_TRUE : JSON_FALSE, NULL, 0) && end_value(builder);
}

static int on_number(void *context, const char *text, size_t length) {
    enum { SHORTEST_TOO_LARGE = sizeof "1e309" - 1 };
    Builder *builder = context;
    if (length >= SHORTEST_TOO_LARGE && !number_scan(text, &(double){0}))
        return FAIL(builder->error, "invalid JSON: a number is too large");
    return add(builder, JSON_NUMBER, text, length) && end_value(builder);
}

static int on_string(void *builder, const unsigned char *text, size_t length) {
    const char *kept = keep(builder, text, length);
    return kept && add(builder, JSON_STRING, kept, length) && end_value(builder);
}

static int on_key(void *context, const unsigned char *text, size_t length) {
    Builder *builder = context;
    builder->key = keep(builder, text, length);
    return builder->key != NULL;
}

static int open_holder(Builder *builder, JsonType type) {
    if (builder->depth == MAX_NESTING)
        return FAIL_TOO_DEEP(builder->error);
    builder->holders[builder->depth++] = builder->open.count;
    return add(builder, type, NULL, 0);
}

static int on_object(void *builder) {
    return open_holder(builder, JSON_OBJECT);
}

static int on_list(void *builder) {
    return open_holder(builder, JSON_LIST);
}

static int on_close(void *context) {
    Builder *builder = context;
    size_t first = builder->holders[--builder->depth] + 1;
    Json *holder = &builder->open.items[first - 1];
    holder->count = (uint32_t)(builder->open.count - first);
    holder->items = arena_copy(builder->arena, holder + 1, holder->count * sizeof *holder);
    builder->open.count = first;
    catch_up(builder);
    return end_value(builder);
}

/* YAJL does not look at what its allocations return. */
static void *allocate(__attribute__((unused)) void *context, size_t size) {
    return must_allocate(size);
}

static void *reallocate(__attribute__((unused)) void *context, void *memory, size_t size) {
    return must_reallocate(memory, size);
}

static void release(__attribute__((unused)) void *context, void *memory) {
    free(memory);
}

/* Its own words for a fault are made for programmers, so ours show the place instead. */
static bool fail_near(Builder *builder, const char *fault) {
    enum { SHOWN = 24 };
    const char *from = builder->at;
    const char *stop = builder->start + yajl_get_bytes_consumed(builder->parser);
    for (const char *at = from; at < stop - 1; at++)
        if (*at == '\n' || !*at)
            from = at + 1;
    from = stop - from > SHOWN ? stop - SHOWN : from + strspn(from, " \t");
    return FAIL(builder->error, "invalid JSON: %s near '%.*s'", fault,
                (int)strnlen(from, strcspn(from, "\r\n") < SHOWN ? strcspn(from, "\r\n") : SHOWN),
                from);
}

static bool explain_fault(Builder *builder) {
    unsigned char *words = yajl_get_error(builder->parser, false, NULL, 0);
    bool is_encoding = strstr((const char *)words, "UTF8");
    yajl_free_error(builder->parser, words);
    size_t taken = yajl_get_bytes_consumed(builder->parser);
    const char *next = builder->at + strspn(builder->at, BLANKS);
    if (is_encoding)
        return FAIL(builder->error, "invalid JSON: it is not UTF-8");
    if (taken && !builder->key && *next == ',' && strchr("]}", builder->start[taken - 1]))
        return FAIL(builder->error, "invalid JSON: a comma stands before a closing bracket");
    return fail_near(builder, "it cannot be read");
}

static bool build(Builder *builder) {
    yajl_config(builder->parser, yajl_allow_trailing_garbage, true);
    yajl_status status = yajl_parse(builder->parser, (const unsigned char *)builder->start,
                                    (size_t)(builder->end - builder->start));
    if (status != yajl_status_ok)
        return status == yajl_status_error && explain_fault(builder);
    if (!builder->values)
        return FAIL(builder->error, "invalid JSON: it holds no object or list");
    if (builder->depth)
        return FAIL(builder->error, "invalid JSON: it ends before its brackets are closed");
    return builder->at + strspn(builder->at, BLANKS) >= builder->end ||
           FAIL(builder->error, "invalid JSON: more follows after its end");
}

const Json *json_parse(Document *document, JsonStyle style, Arena *arena, Error *error) {
    static const yajl_callbacks CALLBACKS = {on_null,   on_boolean, .yajl_number = on_number,
                                             on_string, on_object,  on_key,
                                             on_close,  on_list,    on_close};
    char *end = document->text + document->size;
    Builder builder = {.style = style,
                       arena,
                       error,
                       document->text,
                       end,
                       document->text,
                       next_newline(document->text, end),
                       1};
    builder.parser =
        yajl_alloc(&CALLBACKS, &(yajl_alloc_funcs){allocate, reallocate, release, NULL}, &builder);
    const Json *root = build(&builder) ? arena_copy(arena, builder.open.items, sizeof *root) : NULL;
    if (!root) {
        catch_up(&builder);
        error->line = builder.line;
    }
    yajl_free(builder.parser);
    free(builder.open.items);
    return root;
}

const Json *json_parse_own(Document *document, Arena *arena, Error *error) {
    const Json *root = json_parse(document, JSON_STRICT, arena, error);
    return root && json_has_no_repeats(root, error) ? root : NULL;
}

const Json *json_read(Files *files, const char *path, JsonStyle style, Arena *arena, Error *error) {
    Input input;
    if (!input_open(&input, files, path, INPUT_FILES_ONLY, error))
        return NULL;
    outside_note_text(&files->outside, path);
    Document document;
    bool ok = document_load(&document, &input, error);
    if (ok)
        document.text = arena_text(arena, document.text, document.size);
    input_close(&input);
    return ok ? json_parse(&document, style, arena, error) : NULL;
}
