#include "read/xml.h"

#include "base/number.h"

#include <expat.h>
#include <string.h>
#include <strings.h>

typedef struct Builder {
    XML_Parser parser;
    Arena *arena;
    Element *open[MAX_NESTING + 1]; /* the first stands above the root */
    int depth;
    Bytes text;
    Error *error;
    bool refused;
} Builder;

Element *element_add(Arena *arena, Element *parent, const char *name) {
    Element *element = ARENA_NEW(arena, Element, 1);
    element->name = name;
    element->text = "";
    if (parent) {
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
        parent->last_child = element;
    }
    return element;
}

void element_set(Arena *arena, Element *element, const char *name, const char *value) {
    element->attributes =
        arena_copy(arena, &(Attribute){name, value, element->attributes}, sizeof(Attribute));
}

static void refuse(Builder *builder) {
    builder->refused = true;
    XML_StopParser(builder->parser, XML_FALSE);
}

static void on_start(void *context, const XML_Char *name, const XML_Char **attributes) {
    Builder *builder = context;
    if (builder->depth == MAX_NESTING) {
        (void)FAIL_TOO_DEEP(builder->error);
        refuse(builder);
        return;
    }
    Arena *arena = builder->arena;
    Element *element = element_add(arena, builder->open[builder->depth], arena_string(arena, name));
    element->line = (long)XML_GetCurrentLineNumber(builder->parser);
    for (; *attributes; attributes += 2)
        element_set(arena, element, arena_string(arena, attributes[0]),
                    arena_string(arena, attributes[1]));
    builder->open[++builder->depth] = element;
    builder->text.count = 0;
}

static void on_end(void *context, const XML_Char *name) {
    (void)name;
    Builder *builder = context;
    Element *element = builder->open[builder->depth--];
    if (!element->first_child && builder->text.count)
        element->text = arena_text(builder->arena, builder->text.items, builder->text.count);
    builder->text.count = 0;
}

static void on_text(void *context, const XML_Char *text, int length) {
    bytes_append(&((Builder *)context)->text, text, (size_t)length);
}

static void on_doctype(void *context, const XML_Char *name, const XML_Char *system_id,
                       const XML_Char *public_id, int has_definitions) {
    (void)name;
    (void)system_id;
    (void)public_id;
    Builder *builder = context;
    if (has_definitions) {
        error_set(builder->error, "a DOCTYPE that defines entities or defaults is not read");
        refuse(builder);
    }
}

/* One packer writes a comment before the declaration, where XML allows nothing. */
static void blank_late_declaration(char *text) {
    char *at = text + strspn(text, " \t\r\n");
    char *end = strncmp(at, "<!--", 4) ? NULL : strstr(at, "-->");
    if (end)
        at = end + 3 + strspn(end + 3, " \t\r\n");
    if (at > text && !strncmp(at, "<?xml ", 6) && (end = strstr(at, "?>")))
        memset(at, ' ', (size_t)(end + 2 - at));
}

const Element *xml_parse(Document *document, Arena *arena, Error *error) {
    static const XML_Memory_Handling_Suite MEMORY = {must_allocate, must_reallocate, free};
    Element top = {0};
    Builder builder = {.parser = XML_ParserCreate_MM(NULL, &MEMORY, NULL),
                       .arena = arena,
                       .open = {&top},
                       .error = error};
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, on_start, on_end);
    XML_SetCharacterDataHandler(builder.parser, on_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, on_doctype);
    blank_late_declaration(document->text);
    bool ok = XML_Parse(builder.parser, document->text, (int)document->size, true) == XML_STATUS_OK;
    if (XML_GetErrorCode(builder.parser) == XML_ERROR_INCORRECT_ENCODING)
        error_set(error, "it is not saved in the encoding that its first line declares; "
                         "mend that line, or save it as UTF-8");
    else if (!ok && !builder.refused)
        error_set(error, "invalid XML: %s", XML_ErrorString(XML_GetErrorCode(builder.parser)));
    if (!ok)
        error->line = (long)XML_GetCurrentLineNumber(builder.parser);
    XML_ParserFree(builder.parser);
    free(builder.text.items);
    return ok ? top.first_child : NULL;
}

bool element_is(const Element *element, const char *name) {
    return !strcmp(element->name, name);
}

const Element *element_child(const Element *element, const char *name) {
    const Element *child = element ? element->first_child : NULL;
    while (child && !element_is(child, name))
        child = child->next;
    return child;
}

const char *element_text(const Element *element, const char *attribute, const char *fallback) {
    for (const Attribute *each = element ? element->attributes : NULL; each; each = each->next)
        if (!strcmp(each->name, attribute))
            return each->value;
    return fallback;
}

bool element_flag(const Element *element, const char *attribute) {
    const char *text = element_text(element, attribute, "");
    return !strcmp(text, "1") || !strcasecmp(text, "true");
}

bool element_number(const Element *element, const char *attribute, double *number, Error *error) {
    const char *text = element_text(element, attribute, NULL);
    return !text || number_parse(text, number, error) || FAIL_WITHIN(error, "%s", attribute);
}

bool element_whole(const Element *element, const char *attribute, int64_t least, int64_t most,
                   int64_t *whole, Error *error) {
    const char *text = element_text(element, attribute, NULL);
    return !text || number_parse_whole(text, least, most, whole, error) ||
           FAIL_WITHIN(error, "%s", attribute);
}
