#include "batch/plan.h"

static void work_on_piece(struct plan *plan, const struct plan_inputs *inputs, struct piece *piece)
{
    const struct scanner *scanner = &plan->scanner;
    enum stretch_kind *kind = &piece->stretch.kind;
    if ((*kind == STRETCH_OUTCOMES &&
         !piece_take_outcomes(piece, &plan->store, &inputs->batch, &scanner->outcomes)) ||
        (*kind == STRETCH_NUMBERS && !piece_take_strip(piece, &plan->store, &inputs->batch,
                                                       &scanner->strip, !inputs->lines_mislead)))
        *kind = STRETCH_TEXT;
    if (*kind < STRETCH_NUMBERS)
        plan->store.missing = NO_GUESS;
}

bool plan_chunk(struct plan *plan, const struct plan_inputs *inputs, const char *bytes,
                size_t nbytes)
{
    const struct batch *batch = &inputs->batch;
    plan->pieces.nbytes = 0;
    plan->nextensions = batch->game->nextensions;
    fold_set(&plan->fold, batch->game->moduli[batch->lone_need]);
    if (!piece_store_clear(&plan->store))
        return false;
    scanner_begin(&plan->scanner, &inputs->rules, &plan->fold, bytes, nbytes);
    for (struct stretch stretch; scanner_next(&plan->scanner, &plan->store.numbers, &stretch);) {
        struct piece piece = {.stretch = stretch};
        work_on_piece(plan, inputs, &piece);
        if (!buffer_append(&plan->pieces, &piece, sizeof piece))
            return false;
    }
    return !plan->scanner.out_of_memory;
}

void plan_free(struct plan *plan)
{
    buffer_free(&plan->pieces);
    piece_store_free(&plan->store);
    scanner_free(&plan->scanner);
}
