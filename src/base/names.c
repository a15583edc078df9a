#include "base/names.h"

#include "base/memory.h"
#include "base/number.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char *next_character(const char *text) {
    do
        text++;
    while ((*text & 0xc0) == 0x80);
    return text;
}

static bool is_an_escape(const char *at) {
    return at[0] == '\\' && at[1] && strchr(GLOB_SIGNS, at[1]);
}

char *glob_find_sign(char *glob, char sign) {
    for (; *glob; glob += 1 + is_an_escape(glob))
        if (*glob == sign)
            return glob;
    return NULL;
}

/* Only the last star is ever retried, so many stars cost no more than one. */
static bool matches(const char *glob, const char *name, bool any_case) {
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*name) {
        bool is_escaped = any_case && is_an_escape(glob);
        if (is_escaped && glob[1] == *name) {
            glob += 2;
            name++;
        } else if (*glob == '*') {
            after_star = glob += strspn(glob, "*");
            retry = name;
        } else if (!is_escaped &&
                   (*glob == '?' || *glob == *name ||
                    (any_case && tolower((unsigned char)*glob) == tolower((unsigned char)*name)))) {
            name = *glob++ == '?' ? next_character(name) : name + 1;
        } else if (after_star) {
            glob = after_star;
            name = retry = next_character(retry);
        } else {
            return false;
        }
    }
    return !glob[strspn(glob, "*")];
}

bool glob_matches(const char *glob, const char *name) {
    return matches(glob, name, false);
}

bool glob_matches_any_case(const char *glob, const char *name) {
    return matches(glob, name, true);
}

bool glob_is_literal(const char *glob) {
    return !strpbrk(glob, "*?");
}

int natural_compare(const char *a, const char *b) {
    while (*a && (*a == *b || (is_digit(*a) && is_digit(*b)))) {
        size_t length = 1;
        if (is_digit(*a)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            length = strspn(a, "0123456789");
            size_t other_length = strspn(b, "0123456789");
            int order =
                length != other_length ? ORDER(length, other_length) : strncmp(a, b, length);
            if (order)
                return order;
        }
        a += length;
        b += length;
    }
    return ORDER((unsigned char)*a, (unsigned char)*b);
}

/* Edits between the first few dozen bytes of each, in any letter case. */
static size_t edit_distance(const char *a, const char *b) {
    enum { COMPARED = 64 };
    size_t row[COMPARED + 1];
    size_t b_length = strnlen(b, COMPARED);
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 0; i < COMPARED && a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            size_t replace =
                diagonal + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j]));
            size_t insert = 1 + (row[j] < row[j + 1] ? row[j] : row[j + 1]);
            diagonal = row[j + 1];
            row[j + 1] = replace < insert ? replace : insert;
        }
    }
    return row[b_length];
}

void suggestions_offer(Suggestions *suggestions, const char *name) {
    for (size_t i = 0; i < suggestions->count; i++)
        if (!strcmp(suggestions->names[i], name))
            return;
    size_t distance = edit_distance(suggestions->typed, name);
    size_t room = COUNT_OF(suggestions->names);
    size_t at = suggestions->count;
    suggestions->count += suggestions->count < room;
    for (; at > 0 && suggestions->distances[at - 1] > distance; at--) {
        if (at < room) {
            suggestions->names[at] = suggestions->names[at - 1];
            suggestions->distances[at] = suggestions->distances[at - 1];
        }
    }
    if (at < room) {
        suggestions->names[at] = name;
        suggestions->distances[at] = distance;
    }
}

void suggestions_append(const Suggestions *suggestions, Error *error) {
    for (size_t i = 0; i < suggestions->count; i++)
        error_append(error, "%s'%.120s'", i ? ", " : "; the nearest: ", suggestions->names[i]);
}

int words_find(Words words, const char *word, size_t length) {
    enum { CASE_BIT = 'a' ^ 'A' };
    for (size_t row = 0; row < words.count; row++)
        if ((*words_at(words, row) | CASE_BIT) == (*word | CASE_BIT) &&
            !strncasecmp(words_at(words, row), word, length) &&
            strlen(words_at(words, row)) == length)
            return (int)row;
    return -1;
}

void words_append(Words words, Error *error) {
    for (size_t row = 0; row < words.count; row++)
        error_append(error, "%s%s", row ? ", " : "", words_at(words, row));
}

bool words_choose(Words words, const char *what, const char *word, int *row, Error *error) {
    *row = words_find(words, word, strlen(word));
    if (*row >= 0)
        return true;
    error_set(error, "unknown %s '%.80s'; valid: ", what, word);
    words_append(words, error);
    return false;
}

bool ends_in_any(const char *text, const char *endings) {
    size_t length = strlen(text);
    for (size_t size; (size = strcspn(endings, " ")); endings += size + (endings[size] == ' '))
        if (size <= length && !strncasecmp(text + length - size, endings, size))
            return true;
    return false;
}
