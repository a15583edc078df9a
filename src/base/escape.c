#include "base/escape.h"

#include <stdio.h>
#include <strings.h>

enum { NOT_UTF8 = -1, REPLACEMENT_SIZE = 16 };

/* Printable ASCII that no style ever changes. */
#define PLAIN(c)                                                                                   \
    ((c) >= ' ' && (c) < 127 && (c) != '"' && (c) != '%' && (c) != '&' && (c) != ',' &&            \
     (c) != ':' && (c) != '<' && (c) != '>' && (c) != '[' && (c) != '\\')
#define PLAIN_4(c) PLAIN(c), PLAIN((c) + 1), PLAIN((c) + 2), PLAIN((c) + 3)
#define PLAIN_32(c)                                                                                \
    PLAIN_4(c), PLAIN_4((c) + 4), PLAIN_4((c) + 8), PLAIN_4((c) + 12), PLAIN_4((c) + 16),          \
        PLAIN_4((c) + 20), PLAIN_4((c) + 24), PLAIN_4((c) + 28)

static bool is_plain(unsigned char c) {
    static const bool TABLE[256] = {PLAIN_32(0), PLAIN_32(32), PLAIN_32(64), PLAIN_32(96)};
    return TABLE[c];
}

static inline size_t plain_length(const char *text) {
    size_t length = 0;
#pragma GCC unroll 16
    while (is_plain((unsigned char)text[length]))
        length++;
    return length;
}

static int32_t decode(const unsigned char *at, size_t *length) {
    static const int32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    *length = 1;
    if (*at < 0x80)
        return *at;
    size_t wanted = *at >= 0xf8 ? 0 : *at >= 0xf0 ? 4 : *at >= 0xe0 ? 3 : *at >= 0xc0 ? 2 : 0;
    int32_t code = *at & (0x7f >> wanted);
    for (size_t i = 1; i < wanted; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return NOT_UTF8;
        code = code << 6 | (at[i] & 0x3f);
    }
    if (!wanted || code < LEAST[wanted] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
        return NOT_UTF8;
    *length = wanted;
    return code;
}

bool is_utf8(const char *text) {
    for (size_t length; *text; text += length)
        if (decode((const unsigned char *)text, &length) == NOT_UTF8)
            return false;
    return true;
}

/* Controls, line separators, changes of direction, and the two that XML forbids. */
static bool is_unsafe(int32_t code) {
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xfffe || code == 0xffff;
}

/* GitHub, Azure and TeamCity obey these anywhere in a line, when a bracket follows. */
static bool follows_command_mark(const char *text, const char *at) {
    static const char *const MARKS[] = {"##", "##vso", "##teamcity"};
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        size_t length = strlen(MARKS[i]);
        if ((size_t)(at - text) >= length && !strncasecmp(at - length, MARKS[i], length))
            return true;
    }
    return false;
}

/* GitHub's runner also obeys "::" at the start of a line. */
static bool starts_command(const char *text, const char *at, Escape style) {
    if (*at == '[')
        return follows_command_mark(text, at);
    if (at[0] != ':' || at[1] != ':')
        return false;
    /* The runner trims any Unicode blank, so only ASCII is sure to end the indent. */
    while (at > text && (at[-1] == ' ' || at[-1] == '\t' || at[-1] & 0x80))
        at--;
    return at == text ? style == ESCAPE_TERMINAL : at[-1] == '\n' && style == ESCAPE_CSV;
}

static const char *own_escape(int32_t code, Escape style) {
    static const struct {
        const char *characters, *escapes[6];
    } OWN[] = {
        [ESCAPE_TERMINAL] = {"\n\t\r", {"\\n", "\\t", "\\r"}},
        [ESCAPE_JSON] = {"\"\\\n\t\r", {"\\\"", "\\\\", "\\n", "\\t", "\\r"}},
        [ESCAPE_WHOLE_JSON] = {"", {NULL}},
        [ESCAPE_XML] = {"\"&<>\n\t", {"&quot;", "&amp;", "&lt;", "&gt;", "&#10;", "&#9;"}},
        [ESCAPE_CSV] = {"\"\n\t", {"\"\"", "\n", "\t"}},
        [ESCAPE_GITHUB_MESSAGE] = {"%\n\r", {"%25", "%0A", "%0D"}},
        [ESCAPE_GITHUB_PROPERTY] = {"%\n\r:,", {"%25", "%0A", "%0D", "%3A", "%2C"}},
    };
    const char *found = code > 0 && code < 0x80 ? strchr(OWN[style].characters, code) : NULL;
    return found ? OWN[style].escapes[found - OWN[style].characters] : NULL;
}

/* What to write for the character at `at`; NULL for the character itself. */
static const char *replacement(const char *text, const char *at, Escape style, size_t *length,
                               char buffer[REPLACEMENT_SIZE]) {
    int32_t code = decode((const unsigned char *)at, length);
    const char *own = own_escape(code, style);
    bool command = starts_command(text, at, style);
    if (own || !(command || is_unsafe(code)))
        return own;
    if (style == ESCAPE_XML && command)
        snprintf(buffer, REPLACEMENT_SIZE, "&#%d;", (int)code);
    else if (style == ESCAPE_JSON || style == ESCAPE_WHOLE_JSON || code > 0x7f)
        snprintf(buffer, REPLACEMENT_SIZE, "\\u%04x", code == NOT_UTF8 ? 0xfffd : (unsigned)code);
    else
        snprintf(buffer, REPLACEMENT_SIZE, "\\x%02x", (unsigned char)*at);
    return buffer;
}

/* Sets what to write for the next stretch of the text, and returns where that stretch ends. */
static inline const char *next_part(const char *text, const char *at, Escape style,
                                    char buffer[REPLACEMENT_SIZE], const char **part,
                                    size_t *size) {
    size_t length = plain_length(at);
    const char *instead = length ? NULL : replacement(text, at, style, &length, buffer);
    *part = instead ? instead : at;
    *size = instead ? strlen(instead) : length;
    return at + length;
}

__attribute__((noinline)) static void put_rest(Writer *writer, const char *text, const char *at,
                                               Escape style) {
    char buffer[REPLACEMENT_SIZE];
    size_t size;
    for (const char *part; *at; put_bytes(writer, part, size))
        at = next_part(text, at, style, buffer, &part, &size);
}

/* Most texts are plain to their end. */
void put_escaped(Writer *writer, const char *text, Escape style) {
    size_t length = plain_length(text);
    put_bytes(writer, text, length);
    if (text[length])
        put_rest(writer, text, text + length, style);
}

void say_escaped(Bytes *bytes, const char *text, Escape style) {
    char buffer[REPLACEMENT_SIZE];
    size_t size;
    for (const char *at = text, *part; *at; bytes_append(bytes, part, size))
        at = next_part(text, at, style, buffer, &part, &size);
}

size_t escaped_width(const char *text) {
    size_t width = 0;
    for (const char *at = text; *at;) {
        size_t length = plain_length(at);
        if (length) {
            width += length;
            at += length;
            continue;
        }
        char buffer[REPLACEMENT_SIZE];
        const char *instead = replacement(text, at, ESCAPE_TERMINAL, &length, buffer);
        width += instead ? strlen(instead) : 1;
        at += length;
    }
    return width;
}

void say_quoted(Bytes *text, const char *words) {
    bytes_append(text, "\"", 1);
    for (; *words; words++) {
        if (*words == '"' || *words == '\\')
            bytes_append(text, "\\", 1);
        bytes_append(text, words, 1);
    }
    bytes_append(text, "\"", 1);
}
