#include "batch/pipeline.h"

#include <stdlib.h>

#include "base/ring.h"
#include "batch/plan.h"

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
    struct plan_inputs inputs;
    struct assembler *assembler;
    struct evaluation *evaluation;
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
    if (pipeline->read_failed || !reader_is_ready(&cursor->reader))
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
    chunk_prepare(&slot->chunk);
    game_hold(pipeline->inputs.batch.game);
    if (!plan_chunk(&slot->plan, &pipeline->inputs, slot->chunk.bytes, slot->chunk.nbytes))
        slot->failed = !fail_memory(&slot->error);
    game_release(pipeline->inputs.batch.game);
}

static bool lex(struct pipeline *pipeline, const char *at, size_t nbytes, grundy_error *error)
{
    struct token token;
    for (const char *end = at + nbytes; at < end;) {
        lexer_next(&pipeline->cursor->lexer, &at, end, &token, error);
        if (!assembler_take(pipeline->assembler, &token, error))
            return false;
    }
    return true;
}

/* The line on which a plain stretch's tail begins. Only a comparer is worth this walk. */
static uint64_t tail_line(const struct lexer *lexer, const struct stretch *stretch, size_t tail)
{
    uint64_t line = lexer->line + stretch->extent.nbreaks;
    for (const char *at = stretch->bytes + stretch->extent.nbytes - 1; tail > 0; at--) {
        tail -= is_digit(*at) && !is_digit(at[-1]);
        line -= *at == '\r' || (*at == '\n' && at[-1] != '\r');
    }
    return line;
}

static enum cut_result take_shortcut(struct pipeline *pipeline, struct piece_store *store,
                                     struct piece *piece, grundy_error *error)
{
    struct assembler *assembler = pipeline->assembler;
    struct lexer *lexer = &pipeline->cursor->lexer;
    const struct stretch *stretch = &piece->stretch;
    struct cut *cut = &piece->cut;
    if (stretch->kind == STRETCH_DIGITS &&
        lexer_skip_digits(lexer, stretch->modulus, stretch->residue, stretch->extent.nbytes))
        return CUT_TAKEN;
    if (stretch->kind < STRETCH_NUMBERS || !lexer_expects_number(lexer))
        return CUT_DECLINED;
    struct numbers numbers = piece_numbers(piece, store);
    if (!piece->is_cut && !cut_by_size(cut, assembler_batch(assembler), numbers,
                                       assembler_missing(assembler), &store->answers))
        return CUT_DECLINED;
    bool needs_line = pipeline->evaluation->sink.comparer && cut->tail > 0;
    if (needs_line && !stretch->is_plain)
        return CUT_DECLINED;
    const char *text = cut->text_nbytes ? store->answers.text.bytes + cut->text_start : NULL;
    uint64_t line = needs_line ? tail_line(lexer, stretch, cut->tail) : 0;
    enum cut_result result = assembler_take_cut(assembler, cut, numbers, text, line, error);
    if (result == CUT_TAKEN)
        lexer_skip_plain(lexer, &stretch->extent);
    return result;
}

/* Takes each piece's shortcut if its guess was right, and lexes it if not. The game is held. */
static bool stitch_plan(struct pipeline *pipeline, struct plan *plan, grundy_error *error)
{
    struct piece *pieces = buffer_items(&plan->pieces);
    for (size_t i = 0; i < plan->pieces.nbytes / sizeof *pieces; i++) {
        const struct stretch *stretch = &pieces[i].stretch;
        enum cut_result result = take_shortcut(pipeline, &plan->store, &pieces[i], error);
        if (result == CUT_MISPLACED)
            pipeline->inputs.lines_mislead = true;
        if (result == CUT_TAKEN)
            pipeline->evaluation->record->kernel_nbytes += stretch->extent.nbytes;
        else if (result == CUT_FAILED ||
                 !lex(pipeline, stretch->bytes, stretch->extent.nbytes, error))
            return false;
    }
    return true;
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
    if (slot->plan.nextensions != count_extensions(pipeline->inputs.batch.game))
        work(context, index);
    game_hold(pipeline->inputs.batch.game);
    pipeline->failed = slot->failed || !stitch_plan(pipeline, &slot->plan, &slot->error);
    game_release(pipeline->inputs.batch.game);
    pipeline->failed = pipeline->failed || !cursor_report_progress(pipeline->cursor, &slot->error);
    if (pipeline->failed)
        *pipeline->error = slot->error;
    return !pipeline->failed;
}

static void release(void *context, size_t index)
{
    struct pipeline *pipeline = context;
    chunk_release(&pipeline->slots[index].chunk);
}

/* The largest chunk that keeps the ring within its budget, whatever the text holds. */
static size_t choose_chunk_nbytes(const struct batch *batch, enum reader_kind reader,
                                  unsigned threads)
{
    /* A number takes at least two bytes of text. */
    size_t per_query = batch->style.print == PRINT_OUTCOME
                           ? larger(batch->style.word_nbytes[0], batch->style.word_nbytes[1])
                           : style_max_nbytes(&batch->style, batch->game, 1);
    size_t per_number = per_query / batch->game->width;
    if (batch->end != END_BY_LINE || (game_has_sums(batch->game) && batch_keeps_numbers(batch)))
        per_number += 2 * sizeof(uint64_t);
    size_t affordable = RING_NBYTES / ring_slots(threads) / (1 + (per_number + 1) / 2);

    size_t nbytes = reader == READER_FREAD ? MAX_COPIED_CHUNK_NBYTES : MAX_MAPPED_CHUNK_NBYTES;
    while (nbytes > affordable && nbytes > MIN_CHUNK_NBYTES)
        nbytes /= 2;
    return nbytes;
}

/* The ring stops when the input pauses, so that answers and errors need not wait for more of it. */
static bool run_ring(struct pipeline *pipeline, unsigned threads)
{
    grundy_record *record = pipeline->evaluation->record;
    struct cursor *cursor = pipeline->cursor;
    while (!pipeline->failed && cursor_fill(cursor, pipeline->error)) {
        if (cursor->at_end)
            return true;
        bool has_more = !reader_is_drained(&cursor->reader) && reader_is_ready(&cursor->reader);
        unsigned granted = ring_run(&(struct ring_job){claim, work, retire, pipeline, release},
                                    has_more ? threads : 1);
        record->threads = (unsigned)larger(record->threads, granted);
    }
    return false;
}

static fused_fn *fused_kernel_for(const struct batch *batch, enum isa isa)
{
    bool outcomes = batch->style.print == PRINT_OUTCOME || batch->style.print == PRINT_COUNT;
    bool is_plain = game_gives_values(batch->game) && !batch->until.count;
    return outcomes && is_plain && batch->game->fused_kernel ? batch->game->fused_kernel(isa)
                                                             : NULL;
}

bool pipeline_warm_up(const struct cursor *cursor, const struct batch *batch, grundy_error *error)
{
    return (reader_is_drained(&cursor->reader) && cursor->chunk.nbytes < MIN_CHUNK_NBYTES) ||
           game_warm_up(batch->game, batch->lone_need, error);
}

static bool run_in_parallel(struct cursor *cursor, struct assembler *assembler,
                            struct evaluation *evaluation, grundy_error *error)
{
    const struct settings *settings = evaluation->settings;
    const struct batch *batch = assembler_batch(assembler);
    struct lexer *lexer = &cursor->lexer;
    unsigned threads = reader_is_drained(&cursor->reader) ? 1 : machine_threads(settings->threads);
    if (!settings->chunk_nbytes)
        cursor->reader.chunk_nbytes = choose_chunk_nbytes(batch, cursor->reader.kind, threads);
    struct scan_rules rules = scan_rules_of(lexer, settings);
    rules.fused = fused_kernel_for(batch, settings->isa);
    rules.fused_width = batch->game->width;
    struct pipeline pipeline = {.cursor = cursor,
                                .inputs = {*batch, rules, false},
                                .assembler = assembler,
                                .evaluation = evaluation,
                                .slots = calloc(ring_slots(threads), sizeof *pipeline.slots),
                                .error = error};
    if (!pipeline.slots)
        return fail_memory(error);
    bool succeeded = run_ring(&pipeline, threads);
    for (size_t i = 0; i < ring_slots(threads); i++) {
        chunk_free(&pipeline.slots[i].chunk);
        plan_free(&pipeline.slots[i].plan);
    }
    free(pipeline.slots);
    return succeeded;
}

static bool feed(struct cursor *cursor, struct assembler *assembler, bool until_settled,
                 grundy_error *error)
{
    struct token token = {0};
    bool fed = true;
    while (fed && token.kind != TOKEN_END &&
           !(until_settled && assembler_is_settled(assembler) && !cursor_is_ahead(cursor))) {
        /* A read may wait for long, and must not keep the game from others. */
        if (!cursor_next(cursor, &token, error))
            return false;
        game_hold(assembler_batch(assembler)->game);
        fed = assembler_take(assembler, &token, error);
        game_release(assembler_batch(assembler)->game);
    }
    return fed;
}

bool pipeline_run(struct cursor *cursor, struct assembler *assembler, struct evaluation *evaluation,
                  grundy_error *error)
{
    return feed(cursor, assembler, true, error) &&
           (cursor->at_end || run_in_parallel(cursor, assembler, evaluation, error)) &&
           feed(cursor, assembler, false, error);
}
