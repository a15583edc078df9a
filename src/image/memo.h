/* Keeps the pixels of an image that is asked for with ever other thresholds or keys. */
#pragma once

#include "image/image.h"

typedef struct MemoSlot {
    FileStamp stamp;
    Solidity last;
    int changes;
    Image pixels; /* with colours; or no frames */
} MemoSlot;

/* All zero is an empty one. Any thread may use it. */
typedef struct ImageMemo {
    SystemLock lock;
    MemoSlot slots[16];
} ImageMemo;

/* As image_decode. */
bool memo_decode(ImageMemo *memo, Input *input, Solidity solidity, Extras extras, Image *image,
                 Error *error);
void memo_free(ImageMemo *memo);
