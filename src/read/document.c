#include "read/document.h"

#include <string.h>

bool text_start(const char *text, size_t size, size_t *skipped, Error *error) {
    *skipped = size >= 3 && !memcmp(text, "\xef\xbb\xbf", 3) ? 3 : 0;
    bool wide = size >= 2 && (!memcmp(text, "\xff\xfe", 2) || !memcmp(text, "\xfe\xff", 2) ||
                              !text[0] != !text[1]);
    return !wide || FAIL(error, "this looks like UTF-16 text; save it as UTF-8");
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

char *text_trim(char *text) {
    while (is_blank(*text))
        text++;
    char *end = text + strlen(text);
    while (end > text && is_blank(end[-1]))
        *--end = '\0';
    return text;
}

/* expat reads that itself. */
static bool is_wide_xml(const uint8_t *head, size_t size) {
    static const char STARTS[][4] = {"\xff\xfe<", "\xfe\xff\0<", "<\0?", "\0<\0?"};
    for (size_t i = 0; size >= 4 && i < COUNT_OF(STARTS); i++)
        if (!memcmp(head, STARTS[i], 4))
            return true;
    return false;
}

bool document_load(Document *document, Input *input, Error *error) {
    uint8_t head[INPUT_HEAD_SIZE];
    size_t head_size;
    size_t skipped;
    if (!input_load(input, DOCUMENT_LIMIT_MIB, error) ||
        !input_head(input, head, &head_size, error))
        return false;
    if (is_wide_xml(head, head_size)) {
        *document = (Document){(char *)input->data, input->size, '<'};
        return true;
    }
    if (!text_start((const char *)head, head_size, &skipped, error))
        return false;
    char *text = (char *)input->data + skipped;
    *document = (Document){text, input->size - skipped, text[strspn(text, " \t\r\n")]};
    return true;
}
