/*
 * Users' text, written so that it stays text. In every style it can neither drive a terminal nor
 * start a CI workflow command, and bytes that are not UTF-8 come out as something that is.
 */
#pragma once

#include "base/memory.h"
#include "base/writer.h"

typedef enum Escape {
    ESCAPE_TERMINAL,
    ESCAPE_JSON,
    ESCAPE_WHOLE_JSON, /* that has its quotes, and no blanks outside them */
    ESCAPE_XML,
    ESCAPE_CSV, /* inside quotes */
    ESCAPE_GITHUB_MESSAGE,
    ESCAPE_GITHUB_PROPERTY,
} Escape;

bool is_utf8(const char *text);

void put_escaped(Writer *writer, const char *text, Escape style);
void say_escaped(Bytes *bytes, const char *text, Escape style);
/* The characters that the terminal style would write. */
size_t escaped_width(const char *text);

/* Adds it as a JSON string, but for what ESCAPE_WHOLE_JSON escapes later. */
void say_quoted(Bytes *text, const char *words);
