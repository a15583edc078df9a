/* libpng reports errors by longjmp. LLVM turns that into an exception, through these
 * three calls. */
#include <stdint.h>

typedef struct Jump {
    struct {
        void *jump;
        int value;
    } thrown;
    void *frame;
    uint32_t label;
} Jump;

void note_jump(Jump *jump, uint32_t label, void *frame) __asm__("__wasm_setjmp");
uint32_t label_in(const Jump *jump, const void *frame) __asm__("__wasm_setjmp_test");
void take_jump(Jump *jump, int value) __asm__("__wasm_longjmp");

void note_jump(Jump *jump, uint32_t label, void *frame) {
    *jump = (Jump){.frame = frame, .label = label};
}

uint32_t label_in(const Jump *jump, const void *frame) {
    return jump->frame == frame ? jump->label : 0;
}

void take_jump(Jump *jump, int value) {
    enum { LONGJMP_TAG = 1 };
    jump->thrown.jump = jump;
    jump->thrown.value = value ? value : 1;
    __builtin_wasm_throw(LONGJMP_TAG, &jump->thrown);
}
