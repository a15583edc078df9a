/* CSV, with a column for each field that the command can give. */
#include "base/escape.h"
#include "report/printer.h"

/* A spreadsheet takes a cell that starts with one of these for a formula, unless ' comes first. */
static void put_text_cell(Writer *out, const char *text) {
    char first = text[strspn(text, " \t\r\n")];
    bool risky = *text == '\t' || (first && strchr("=+-@", first));
    put_text(out, risky ? "\"'" : "\"");
    put_escaped(out, text, ESCAPE_CSV);
    put_text(out, "\"");
}

/* A plain JSON string is more use in a cell without its quotes. */
static void put_unquoted(Printer *printer, const char *json) {
    printer->phrase.count = 0;
    bytes_append(&printer->phrase, json + 1, strlen(json) - 2);
    put_text_cell(printer->out, printer->phrase.items);
}

/* With no values, the header. */
static void put_row(Printer *printer, const Values *values) {
    Writer *out = printer->out;
    for (int field = 0; field < FIELD_COUNT; field++) {
        const FieldRow *row = &FIELDS[field];
        int columns = !(row->families & printer->families) ? 0 : row->parts ? row->parts : 1;
        const Value *value = values && values_have(values, field) ? &values->of[field] : NULL;
        for (int part = 0; part < columns; part++) {
            if (field != FIELD_TYPE)
                put_text(out, ",");
            if (!values)
                put_format(out, row->parts ? "%s_%c" : "%s", row->name, "xywh"[part]);
            else if (value && value->kind == VALUE_PARTS)
                put_integer(out, value->parts[part]);
            else if (value && value->kind == VALUE_VECTOR)
                put_real(out, part ? value->vector.y : value->vector.x);
            else if (value && value->kind == VALUE_JSON && *value->text == '"' &&
                     !strchr(value->text, '\\'))
                put_unquoted(printer, value->text);
            else if (value && (value->kind == VALUE_TEXT || value->kind == VALUE_JSON))
                put_text_cell(out, value->text);
            else if (value)
                put_bare_value(out, value);
        }
    }
    put_text(out, "\n");
}

void csv_begin(Printer *printer) {
    put_row(printer, NULL);
}

void csv_record(Printer *printer, const Record *record) {
    if (record->kind->is_unlisted)
        return;
    Values values;
    record_values(&values, record);
    put_row(printer, &values);
}

/* Its header runs from `type` to `message`, through none but our columns. */
bool csv_wrote(const Glimpse *file) {
    if (strncmp(file->head, "type,", strlen("type,")) != 0)
        return false;
    for (const char *column = file->head;; column++) {
        size_t length = strcspn(column, ",\n");
        int field = field_named(column, length);
        if (field < 0 && (length < 2 || field_named(column, length - 2) < 0))
            return false;
        column += length;
        if (*column != ',')
            return field == FIELD_MESSAGE;
    }
}
