/* JSON Lines. It is much of a batch's time, so each field is built straight in the buffer. */
#include "read/json.h"
#include "base/escape.h"
#include "core/inner.h"
#include "report/printer.h"

enum { FIELD_ROOM = 32 + 4 * (8 + INTEGER_ROOM) };

#define APPEND(at, literal) ((char *)memcpy(at, literal, sizeof(literal)) + sizeof(literal) - 1)

static char *format_parts(char *at, const int64_t *parts, int count) {
    static const char KEYS[][6] = {"{\"x\":", ",\"y\":", ",\"w\":", ",\"h\":"};
    for (int i = 0; i < count; i++)
        at = format_integer(APPEND(at, KEYS[i]), parts[i]);
    *at = '}';
    return at + 1;
}

static char *format_word(char *at, const char *word) {
    for (*at++ = '"'; *word;)
        *at++ = *word++;
    return APPEND(at, "\"");
}

static void put_field(Writer *out, char before, const FieldRow *row, const Value *value) {
    char *at = writer_room(out, FIELD_ROOM);
    at[0] = before;
    at[1] = '"';
    memcpy(at + 2, row->name, sizeof row->name);
    at = APPEND(at + 2 + row->length, "\":");
    switch (value->kind) {
    case VALUE_NULL:
        writer_advance(out, APPEND(at, "null"));
        break;
    case VALUE_WHOLE:
        writer_advance(out, format_integer(at, value->whole));
        break;
    case VALUE_PARTS:
        writer_advance(out, format_parts(at, value->parts, row->parts));
        break;
    case VALUE_WORD:
        writer_advance(out, format_word(at, value->text));
        break;
    case VALUE_TEXT:
        writer_advance(out, APPEND(at, "\""));
        put_escaped(out, value->text, ESCAPE_JSON);
        put_text(out, "\"");
        break;
    case VALUE_JSON:
        writer_advance(out, at);
        put_escaped(out, value->text, ESCAPE_WHOLE_JSON);
        break;
    case VALUE_VECTOR:
        writer_advance(out, APPEND(at, "{\"x\":"));
        put_real(out, value->vector.x);
        put_text(out, ",\"y\":");
        put_real(out, value->vector.y);
        put_text(out, "}");
        break;
    default:
        writer_advance(out, at);
        put_bare_value(out, value);
    }
}

void json_record(Printer *printer, const Record *record) {
    if (record->kind->is_unlisted)
        return;
    Values values;
    record_values(&values, record);
    for (int word = 0; word < (int)COUNT_OF(values.present); word++) {
        for (uint64_t rest = values.present[word]; rest; rest &= rest - 1) {
            int field = 64 * word + sh_first_bit(rest);
            put_field(printer->out, field == FIELD_TYPE ? '{' : ',', &FIELDS[field],
                      &values.of[field]);
        }
    }
    put_text(printer->out, "}\n");
}

/* Its first line is a record: one of our kinds, with none but our fields. */
bool json_wrote(const Glimpse *file) {
    json_t *first = json_loadb(file->head, strcspn(file->head, "\n"), 0, NULL);
    const char *type = json_string_value(json_object_get(first, "type"));
    const RecordKind *kind = type ? record_kind_named(type) : NULL;
    bool ours = kind && json_object_get(first, FIELDS[kind->known_by].name);
    const char *key;
    json_t *value;
    json_object_foreach(first, key, value) {
        ours = ours && field_named(key, strlen(key)) >= 0;
    }
    json_decref(first);
    return ours;
}
