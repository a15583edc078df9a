#include "base/base64.h"

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

bool base64_decode(const char *text, Bytes *bytes) {
    enum { NO_DIGIT = 64 };
    uint8_t values[256];
    memset(values, NO_DIGIT, sizeof values);
    for (uint8_t i = 0; DIGITS[i]; i++)
        values[(uint8_t)DIGITS[i]] = i;
    LIST_RESERVE(bytes, strlen(text));
    uint32_t pending = 0;
    for (int bits = 0; *text; text++) {
        if (values[(uint8_t)*text] == NO_DIGIT) {
            if (!strchr(" \t\r\n", *text))
                break;
            continue;
        }
        pending = pending << 6 | values[(uint8_t)*text];
        if ((bits += 6) >= 8)
            bytes->items[bytes->count++] = (char)(pending >> (bits -= 8));
    }
    return !text[strspn(text, "= \t\r\n")];
}

void put_base64(Writer *out, const Bytes *bytes) {
    for (size_t at = 0; at < bytes->count; at += 3) {
        size_t count = bytes->count - at < 3 ? bytes->count - at : 3;
        uint32_t group = 0;
        char digits[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)(uint8_t)bytes->items[at + i] << (16 - 8 * i);
        for (size_t i = 0; i <= count; i++)
            digits[i] = DIGITS[group >> (18 - 6 * i) & 63];
        put_bytes(out, digits, sizeof digits);
    }
}
