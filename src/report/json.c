/* JSON Lines. It is much of a batch's time, so each field is built straight in the buffer. */
#include "read/json.h"
#include "base/escape.h"
#include "core/inner.h"
#include "report/printer.h"

/* A record's room holds all of its fields but for their texts and real numbers. */
enum { FIELD_ROOM = 32 + 4 * (8 + INTEGER_ROOM), RECORD_ROOM = FIELD_COUNT * FIELD_ROOM };

#define APPEND(at, literal) ((char *)memcpy(at, literal, sizeof(literal) - 1) + sizeof(literal) - 1)

static char *format_parts(char *at, const int64_t *parts, int count) {
    at = format_integer(APPEND(at, "{\"x\":"), parts[0]);
    at = format_integer(APPEND(at, ",\"y\":"), parts[1]);
    if (count == 4) {
        at = format_integer(APPEND(at, ",\"w\":"), parts[2]);
        at = format_integer(APPEND(at, ",\"h\":"), parts[3]);
    }
    *at = '}';
    return at + 1;
}

static char *format_word(char *at, const char *word) {
    for (*at++ = '"'; *word;)
        *at++ = *word++;
    return APPEND(at, "\"");
}

static void put_open_ended(Writer *out, const Value *value) {
    if (value->kind == VALUE_TEXT) {
        put_text(out, "\"");
        put_escaped(out, value->text, ESCAPE_JSON);
        put_text(out, "\"");
    } else if (value->kind == VALUE_JSON) {
        put_escaped(out, value->text, ESCAPE_WHOLE_JSON);
    } else if (value->kind == VALUE_VECTOR) {
        put_text(out, "{\"x\":");
        put_real(out, value->vector.x);
        put_text(out, ",\"y\":");
        put_real(out, value->vector.y);
        put_text(out, "}");
    } else {
        put_bare_value(out, value);
    }
}

/* Returns where the record goes on, with room for the rest of it. */
static char *format_field(Writer *out, char *at, const FieldRow *row, const Value *value) {
    *at = '"';
    memcpy(at + 1, row->name, sizeof row->name);
    at = APPEND(at + 1 + row->length, "\":");
    switch (value->kind) {
    case VALUE_NULL:
        return APPEND(at, "null");
    case VALUE_FLAG:
        return value->whole ? APPEND(at, "true") : APPEND(at, "false");
    case VALUE_WHOLE:
        return format_integer(at, value->whole);
    case VALUE_PARTS:
        return format_parts(at, value->parts, row->parts);
    case VALUE_WORD:
        return format_word(at, value->text);
    default:
        writer_advance(out, at);
        put_open_ended(out, value);
        return writer_room(out, RECORD_ROOM);
    }
}

void json_record(Printer *printer, const Record *record) {
    if (record->kind->is_unlisted)
        return;
    Values values;
    record_values(&values, record);
    Writer *out = printer->out;
    char *at = APPEND(writer_room(out, RECORD_ROOM), "{");
    for (size_t word = 0; word < COUNT_OF(values.present); word++) {
        for (uint64_t rest = values.present[word]; rest; rest &= rest - 1) {
            size_t field = 64 * word + (size_t)sh_first_bit(rest);
            at = format_field(out, at, &FIELDS[field], &values.of[field]);
            *at++ = ',';
        }
    }
    /* The brace takes the place of the last comma. */
    writer_advance(out, APPEND(at - 1, "}\n"));
}

/* Its first line is a record: one of our kinds, with none but our fields. */
bool json_wrote(const Glimpse *file) {
    Arena arena = {0};
    size_t length = strcspn(file->head, "\n");
    Document line = {.text = arena_text(&arena, file->head, length), length};
    const Json *first = json_parse(&line, JSON_STRICT, &arena, &(Error){0});
    const char *type = json_text(json_get(first, "type"));
    const RecordKind *kind = type ? record_kind_named(type) : NULL;
    bool ours = kind && json_get(first, FIELDS[kind->known_by].name);
    FOR_EACH_MEMBER (value, first) {
        ours = ours && field_named(value->key, strlen(value->key)) >= 0;
    }
    arena_free(&arena);
    return ours;
}
