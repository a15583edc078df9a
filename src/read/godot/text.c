#include "read/godot/text.h"

#include "base/number.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

typedef struct Parser {
    const char *at;
    long line;
    GodotFile *file;
    Arena *arena;
    Error *error;
    LIST(Variant) items; /* these two are stacks, for all the lists that are open */
    LIST(double) numbers;
    LIST(Property) properties;
    LIST(Section) sections;
    Bytes text;
} Parser;

static char peek(Parser *parser) {
    for (;; parser->at++) {
        if (*parser->at == ';')
            parser->at += strcspn(parser->at, "\n");
        if (!isspace((unsigned char)*parser->at))
            return *parser->at;
        parser->line += *parser->at == '\n';
    }
}

static bool take(Parser *parser, char wanted) {
    bool found = peek(parser) == wanted;
    parser->at += found;
    return found;
}

static bool fail(const Parser *parser, const char *wanted) {
    if (!*parser->at)
        return FAIL_CUT_SHORT(parser->error);
    size_t length = strcspn(parser->at, "\r\n");
    return FAIL(parser->error, "expected %s, not '%.*s'", wanted, length > 20 ? 20 : (int)length,
                parser->at);
}

/* Godot writes other characters as they are, so only these escapes occur. */
static bool parse_string(Parser *parser, const char **text) {
    static const char ESCAPES[] = "n\nt\tr\r";
    parser->text.count = 0;
    for (;; parser->at += 2) {
        size_t plain = strcspn(parser->at, "\"\\");
        bytes_append(&parser->text, parser->at, plain);
        for (; plain; plain--)
            parser->line += *parser->at++ == '\n';
        if (*parser->at != '\\' || !parser->at[1])
            break;
        const char *escape =
            isalpha((unsigned char)parser->at[1]) ? strchr(ESCAPES, parser->at[1]) : NULL;
        bytes_append(&parser->text, escape ? escape + 1 : parser->at + 1, 1);
    }
    *text = arena_string(parser->arena, parser->text.items);
    return take(parser, '"') || fail(parser, "a closing quote");
}

static const char *take_word(Parser *parser) {
    const char *start = parser->at;
    while (isalnum((unsigned char)*parser->at) || *parser->at == '_' ||
           (parser->at == start && *start == '-'))
        parser->at++;
    return arena_text(parser->arena, start, (size_t)(parser->at - start));
}

/* A number or a word has no closing mark, but Godot ends every file with a line break. */
static bool want_more(const Parser *parser) {
    return *parser->at ||
           FAIL(
               parser->error,
               "the file does not end with a line break, so it may be cut short; save it again in Godot");
}

static bool parse_value(Parser *parser, Variant *value, int depth);

static bool is_number(const Variant *value) {
    return !value->text && !value->call && !value->is_flag;
}

/* Numbers alone are kept apart, since a tile map may hold millions. */
static bool parse_items(Parser *parser, Variant *list, char closer, int depth) {
    size_t first_item = parser->items.count;
    size_t first_number = parser->numbers.count;
    while (!take(parser, closer)) {
        Variant item;
        if (!parse_value(parser, &item, depth + 1))
            return false;
        if (is_number(&item) && parser->items.count == first_item) {
            LIST_ADD(&parser->numbers, item.number);
        } else {
            for (size_t i = first_number; i < parser->numbers.count; i++)
                LIST_ADD(&parser->items, (Variant){.number = parser->numbers.items[i]});
            parser->numbers.count = first_number;
            LIST_ADD(&parser->items, item);
        }
        if (!take(parser, ',') && !take(parser, ':') && peek(parser) != closer)
            return fail(parser, "a comma");
    }
    if ((list->count = parser->items.count - first_item))
        list->items = arena_copy(parser->arena, parser->items.items + first_item,
                                 list->count * sizeof(Variant));
    else if ((list->count = parser->numbers.count - first_number))
        list->numbers = arena_copy(parser->arena, parser->numbers.items + first_number,
                                   list->count * sizeof(double));
    parser->items.count = first_item;
    parser->numbers.count = first_number;
    return true;
}

static bool parse_word(Parser *parser, Variant *value, int depth) {
    static const struct {
        const char *word;
        double number;
    } CONSTANTS[] = {{"true", 1},         {"false", 0},           {"inf", INFINITY},
                     {"-inf", -INFINITY}, {"inf_neg", -INFINITY}, {"nan", NAN}};
    const char *word = take_word(parser);
    if (!*word)
        return fail(parser, "a value");
    bool is_whole = !strcmp(word, "true") || !strcmp(word, "false") || !strcmp(word, "null");
    if (!is_whole && !want_more(parser))
        return false;
    value->is_flag = is_whole && *word != 'n';
    for (size_t i = 0; i < COUNT_OF(CONSTANTS); i++) {
        value->number = CONSTANTS[i].number;
        if (!strcmp(word, CONSTANTS[i].word))
            return true;
    }
    value->call = word;
    bool is_typed = *parser->at == '[' && take(parser, '[');
    if (is_typed && !(parse_items(parser, &(Variant){0}, ']', depth) && want_more(parser)))
        return false;
    if (*parser->at == '(' && take(parser, '(') && !parse_items(parser, value, ')', depth))
        return false;
    if (is_typed && value->items)
        *value = value->items[0];
    return true;
}

static bool parse_value(Parser *parser, Variant *value, int depth) {
    *value = (Variant){.file = parser->file};
    if (depth > MAX_NESTING)
        return FAIL_TOO_DEEP(parser->error);
    char first = peek(parser);
    const char *end = number_scan(parser->at, &value->number);
    if (end) {
        parser->at = end;
        return want_more(parser);
    }
    if (take(parser, '[') || take(parser, '{')) {
        value->call = "";
        value->is_dictionary = first == '{';
        return parse_items(parser, value, first == '[' ? ']' : '}', depth);
    }
    parser->at += first == '&' || first == '^' || first == '@';
    return take(parser, '"') ? parse_string(parser, &value->text)
                             : parse_word(parser, value, depth);
}

static int by_key(const void *a, const void *b) {
    return strcmp(((const Property *)a)->key, ((const Property *)b)->key);
}

static Properties take_properties(Parser *parser) {
    LIST_SORT(&parser->properties, by_key);
    size_t count = parser->properties.count;
    parser->properties.count = 0;
    return (Properties){
        arena_copy(parser->arena, parser->properties.items, count * sizeof(Property)), count};
}

/* They end before this character, or with the file. */
static bool parse_properties(Parser *parser, char end, Properties *properties) {
    while (peek(parser) && *parser->at != end) {
        Property each;
        if (!take(parser, '"')) {
            size_t length = strcspn(parser->at, "=\n");
            each.key = text_trim(arena_text(parser->arena, parser->at, length));
            parser->at += parser->at[length] == '=' ? length : 0;
        } else if (!parse_string(parser, &each.key)) {
            return false;
        }
        if (!(take(parser, '=') || fail(parser, "KEY = VALUE")) ||
            !parse_value(parser, &each.value, 0))
            return false;
        LIST_ADD(&parser->properties, each);
    }
    *properties = take_properties(parser);
    return true;
}

static bool parse_sections(Parser *parser) {
    while (take(parser, '[')) {
        Section section = {.line = parser->line};
        section.tag = take_word(parser);
        if (!parse_properties(parser, ']', &section.header) ||
            !(take(parser, ']') || fail(parser, "]")) ||
            !parse_properties(parser, '[', &section.body))
            return false;
        LIST_ADD(&parser->sections, section);
    }
    return parser->sections.count || fail(parser, "a [header]");
}

static void index_resources(Parser *parser) {
    for (size_t i = 0; i < parser->sections.count; i++) {
        const Section *section = &parser->sections.items[i];
        const Variant *id = property(section->header, "id");
        const char *kind = !strcmp(section->tag, "ext_resource") ? "Ext" : "Sub";
        if (id)
            LIST_ADD(&parser->properties,
                     (Property){id->text ? arena_format(parser->arena, "%s%s", kind, id->text)
                                         : arena_format(parser->arena, "%s%g", kind, id->number),
                                {.number = (double)i}});
    }
    parser->file->resources = take_properties(parser);
}

bool godot_parse(GodotFile *file, const Document *document, Arena *arena, Error *error) {
    Parser parser = {document->text, 1, file, arena, .error = error};
    bool ok = parse_sections(&parser) &&
              (parser.at == document->text + document->size || FAIL(error, "it holds a NUL byte"));
    if (ok) {
        file->sections =
            arena_copy(arena, parser.sections.items, parser.sections.count * sizeof(Section));
        file->section_count = parser.sections.count;
        index_resources(&parser);
    } else {
        error->line = parser.line;
    }
    free(parser.items.items);
    free(parser.numbers.items);
    free(parser.properties.items);
    free(parser.sections.items);
    free(parser.text.items);
    return ok;
}

const Property *properties_from(Properties properties, const char *key) {
    size_t passed = 0;
    BISECT(passed, properties.count, middle, strcmp(properties.items[middle].key, key) < 0);
    return passed < properties.count ? &properties.items[passed] : NULL;
}

const Variant *property(Properties properties, const char *key) {
    const Property *found = properties_from(properties, key);
    return found && !strcmp(found->key, key) ? &found->value : NULL;
}

const Variant *dictionary_get(const Variant *dictionary, const char *key) {
    for (size_t i = 0; variant_item(dictionary, i); i += 2)
        if (!strcmp(variant_text(&dictionary->items[i], ""), key))
            return variant_item(dictionary, i + 1);
    return NULL;
}
