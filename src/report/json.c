/* JSON Lines. */
#include "core/bits.h"
#include "report/escape.h"
#include "report/fields.h"

static void put_parts(Writer *out, const int64_t *parts, int count) {
    static const char KEYS[][6] = {"{\"x\":", ",\"y\":", ",\"w\":", ",\"h\":"};
    for (int i = 0; i < count; i++) {
        put_bytes(out, KEYS[i], sizeof *KEYS - 1);
        put_integer(out, parts[i]);
    }
    put_text(out, "}");
}

static void put_value(Writer *out, const Value *value, int parts) {
    if (value->kind == VALUE_NULL) {
        put_text(out, "null");
    } else if (value->kind == VALUE_PARTS) {
        put_parts(out, value->parts, parts);
    } else if (value->kind == VALUE_TEXT || value->kind == VALUE_WORD) {
        put_text(out, "\"");
        put_escaped(out, value->text, ESCAPE_JSON);
        put_text(out, "\"");
    } else {
        put_bare_value(out, value);
    }
}

static void put_key(Writer *out, char before, const FieldRow *row) {
    char *at = writer_room(out, sizeof row->name + 4);
    at[0] = before;
    at[1] = '"';
    memcpy(at + 2, row->name, sizeof row->name);
    at[row->length + 2] = '"';
    at[row->length + 3] = ':';
    out->used += row->length + 4;
}

void json_record(Printer *printer, const Record *record) {
    Writer *out = printer->out;
    Values values;
    values_of_record(&values, record);
    for (uint64_t rest = values.present; rest; rest &= rest - 1) {
        int field = sh_first_bit(rest);
        put_key(out, field == FIELD_TYPE ? '{' : ',', &FIELDS[field]);
        put_value(out, &values.of[field], FIELDS[field].parts);
    }
    put_text(out, "}\n");
}
