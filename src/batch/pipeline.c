#include "batch/pipeline.h"

#include <stdlib.h>

#include "base/ring.h"
#include "batch/stitch.h"

enum {
    RING_NBYTES = 32 << 20, /* what all slots together may hold, at worst */
    MAX_MAPPED_CHUNK_NBYTES = 2 << 20,
    MAX_COPIED_CHUNK_NBYTES = 256 << 10, /* stays in cache between `fread` and the kernel */
    MIN_CHUNK_NBYTES = 16 << 10,
};

struct slot {
    struct chunk chunk;
    struct plan plan;
    bool failed;
    grundy_error error;
};

struct pipeline {
    struct cursor *cursor;
    struct briefing briefing;
    struct stitcher stitcher;
    struct slot *slots;
    bool read_failed, failed;
    grundy_error *error;
};

static bool claim(void *context, size_t index)
{
    struct pipeline *pipeline = context;
    struct cursor *cursor = pipeline->cursor;
    struct slot *slot = &pipeline->slots[index];
    if (cursor->nread < cursor->chunk.nbytes) {
        slot->chunk.bytes = cursor->chunk.bytes + cursor->nread;
        slot->chunk.nbytes = cursor->chunk.nbytes - cursor->nread;
        cursor->nread = cursor->chunk.nbytes;
        return true;
    }
    if (pipeline->read_failed)
        return false;
    /* A failed read takes its turn too, since an error in an earlier chunk comes first. */
    pipeline->read_failed = slot->failed =
        !reader_next(&cursor->reader, &slot->chunk, &slot->error);
    return slot->failed || slot->chunk.nbytes > 0;
}

static void work(void *context, size_t index)
{
    struct pipeline *pipeline = context;
    struct slot *slot = &pipeline->slots[index];
    if (slot->failed)
        return;
    game_hold(pipeline->briefing.batch.game);
    if (!plan_chunk(&slot->plan, &pipeline->briefing, slot->chunk.bytes, slot->chunk.nbytes))
        slot->failed = !fail_memory(&slot->error);
    game_release(pipeline->briefing.batch.game);
}

static uint64_t count_extensions(struct game *game)
{
    game_hold(game);
    uint64_t count = game->nextensions;
    game_release(game);
    return count;
}

static bool retire(void *context, size_t index)
{
    struct pipeline *pipeline = context;
    struct slot *slot = &pipeline->slots[index];
    /* A plan made before the table grew has left to the lexer all that was then out of reach. */
    if (slot->plan.nextensions != count_extensions(pipeline->briefing.batch.game))
        work(context, index);
    game_hold(pipeline->briefing.batch.game);
    pipeline->failed = slot->failed || !stitch_plan(&pipeline->stitcher, &slot->plan, &slot->error);
    game_release(pipeline->briefing.batch.game);
    if (pipeline->stitcher.has_misfit)
        pipeline->briefing.lines_mislead = true;
    chunk_release(&slot->chunk);
    cursor_report_progress(pipeline->cursor);
    if (pipeline->failed)
        *pipeline->error = slot->error;
    return !pipeline->failed;
}

/* The largest chunk that keeps the ring within its budget, whatever the text holds. */
static size_t choose_chunk_nbytes(const struct batch *batch, enum reader_kind reader,
                                  unsigned threads)
{
    /* A number takes at least two bytes of text. */
    size_t per_query = batch->style.print == PRINT_OUTCOME
                           ? larger(batch->style.word_nbytes[0], batch->style.word_nbytes[1])
                           : style_max_nbytes(&batch->style, batch->game);
    size_t per_number = per_query / batch->game->width;
    if (batch->end != END_BY_LINE || (game_has_sums(batch->game) && batch_keeps_numbers(batch)))
        per_number += 2 * sizeof(uint64_t);
    size_t affordable = RING_NBYTES / ring_slots(threads) / (1 + (per_number + 1) / 2);

    size_t nbytes = reader == READER_FREAD ? MAX_COPIED_CHUNK_NBYTES : MAX_MAPPED_CHUNK_NBYTES;
    while (nbytes > affordable && nbytes > MIN_CHUNK_NBYTES)
        nbytes /= 2;
    return nbytes;
}

static bool run_in_parallel(struct cursor *cursor, struct assembler *assembler,
                            const struct settings *settings, grundy_record *record,
                            grundy_error *error)
{
    struct reader *reader = &cursor->reader;
    unsigned threads = reader_is_drained(reader) ? 1 : machine_threads(settings->threads);
    size_t strip_nbytes = STRIP_NBYTES;
    if (settings->chunk_nbytes)
        strip_nbytes = smaller(strip_nbytes, settings->chunk_nbytes / 3 + 1);
    else
        reader->chunk_nbytes = choose_chunk_nbytes(&assembler->batch, reader->kind, threads);

    struct pipeline pipeline = {.cursor = cursor,
                                .briefing = {assembler->batch, cursor->lexer.kernel,
                                             cursor->lexer.separator, strip_nbytes, false},
                                .stitcher = {.assembler = assembler},
                                .slots = calloc(ring_slots(threads), sizeof *pipeline.slots),
                                .error = error};
    if (!pipeline.slots)
        return fail_memory(error);
    unsigned granted = ring_run(&(struct ring_job){claim, work, retire, &pipeline}, threads);
    record->threads = (unsigned)larger(record->threads, granted);
    record->kernel_nbytes += pipeline.stitcher.shortcut_nbytes;
    cursor->at_end = true;

    for (size_t i = 0; i < ring_slots(threads); i++) {
        chunk_free(&pipeline.slots[i].chunk);
        plan_free(&pipeline.slots[i].plan);
    }
    free(pipeline.slots);
    buffer_free(&pipeline.stitcher.scratch.text);
    return !pipeline.failed;
}

static bool feed(struct cursor *cursor, struct assembler *assembler, bool until_settled,
                 grundy_error *error)
{
    struct token token = {0};
    bool fed = true;
    while (fed && token.kind != TOKEN_END && !(until_settled && assembler_is_settled(assembler))) {
        /* A read may wait for long, and must not keep the game from others. */
        if (!cursor_next(cursor, &token, error))
            return false;
        game_hold(assembler->batch.game);
        fed = assembler_take(assembler, &token, error);
        game_release(assembler->batch.game);
    }
    return fed;
}

bool pipeline_run(struct cursor *cursor, struct assembler *assembler,
                  const struct settings *settings, grundy_record *record, grundy_error *error)
{
    return feed(cursor, assembler, true, error) &&
           (cursor->at_end || run_in_parallel(cursor, assembler, settings, record, error)) &&
           feed(cursor, assembler, false, error);
}
