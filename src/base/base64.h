#pragma once

#include "base/memory.h"
#include "base/writer.h"

/* Adds the bytes, passing over blanks. False if the text holds anything else. */
bool base64_decode(const char *text, Bytes *bytes);
void put_base64(Writer *out, const Bytes *bytes);
