/* For each pair of frames of two sprites, the moves that make them collide. */
#include "record/reach.h"
#include "command/command.h"

#include "run/loaded_sprite.h"
#include "run/pair.h"

static bool answer(Run *run, const LoadedSprite loaded[2], const uint32_t frames[2], Record common,
                   bool has_several_targets, Error *error) {
    ReportedSprite sprites[2];
    for (int side = 0; side < 2; side++) {
        loaded_describe(&loaded[side], frames[side], &sprites[side]);
        if (!loaded_place(&loaded[side], frames[side], &sprites[side].mover, error))
            return false;
    }
    SpritehitMask *moves;
    SpritehitPixel corner;
    uint64_t start = system_nanoseconds();
    SpritehitStatus status =
        spritehit_reach(&sprites[0].mover.sprite, &sprites[1].mover.sprite, &moves, &corner);
    common.check_ns = system_nanoseconds() - start;
    if (status)
        return pair_fail(status, &sprites[0], &sprites[1], error);
    common.a = &sprites[0];
    common.b = &sprites[1];
    ReachRecord record = {common, .moves = sh_mask_sprite(moves, corner),
                          .is_one_of_several = has_several_targets};
    Bytes spans[2] = {{0}};
    for (int axis = 0; axis < 2; axis++) {
        say_spans(&spans[axis], &record.moves, axis, true);
        record.spans[axis] = spans[axis].items;
    }
    run_emit(run, &record.record);
    free(spans[0].items);
    free(spans[1].items);
    spritehit_mask_free(moves);
    return true;
}

static bool answer_all(Run *run, const Request *request, size_t target, Arena *arena,
                       Error *error) {
    SpriteSpec specs[2];
    LoadedSprite loaded[2];
    for (int side = 0; side < 2; side++) {
        if (!spec_parse(&specs[side], &(SpecSource){arena, "", INPUT_STREAMS_TOO},
                        request->operands.items[side ? target : 0], error))
            return false;
        if (spec_moves(&specs[side]))
            return FAIL(error, "%s: reach is for sprites that stand still", specs[side].label);
        loaded[side] = loaded_new(run, &specs[side]);
        if (!loaded_load(&loaded[side], run, error) ||
            !loaded_prepare(&loaded[side], run, -1, error))
            return false;
    }
    uint32_t others = loaded_frame_count(&loaded[1]);
    if ((uint64_t)loaded_frame_count(&loaded[0]) * others > MAX_SPRITES)
        return FAIL_TOO_MANY_SPRITES(error);
    uint32_t count = loaded_frame_count(&loaded[0]) * others;
    Record common = {&REACH_RECORD, .alone = count == 1 && request->operands.count == 2,
                     .frames.count = count};
    for (uint32_t i = 0; i < count && !run->stopped; i++)
        if (!answer(run, loaded, (uint32_t[]){i / others, i % others}, common,
                    request->operands.count > 2, error))
            return false;
    return true;
}

static void find_reach(Run *run, const Request *request) {
    Arena arena = {0};
    Error error;
    for (size_t target = 1; target < request->operands.count && !run->totals.errors; target++)
        if (!answer_all(run, request, target, &arena, &error))
            run_emit_error(run, &error, NULL);
    arena_free(&arena);
}

const Command REACH_COMMAND = {
    .name = "reach",
    .operands = "SPRITE TARGET...",
    .purpose = "which moves make them overlap?",
    .about = "Tells by which moves of the first sprite it would hit each target, for each pair of\n"
             "their frames. Use it to learn how far an attack reaches.\n",
    .examples = "spritehit reach attack/ enemy.png\n"
                "spritehit reach ship.png rock.png --picture moves.png\n",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .takes = TAKES_SPRITES | TAKES_PICTURES,
    .families = GIVES_MOVES,
    .run = find_reach,
};
