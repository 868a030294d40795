#include "batch/plan.h"

#include "base/decimal.h"

/* The fused kernel keeps nothing per number, so it can take more at a time. */
enum { FUSED_STRIPS = 16, LONG_RUN_NBYTES = 64 };

struct planner {
    struct plan *plan;
    const struct plan_inputs *inputs;
    const char *start, *end;   /* of the chunk */
    const char *at;            /* pieces cover everything before it */
    const char *unfused_until; /* the fused kernel has turned this stretch down */
    uint64_t missing;          /* what the query that is open at `at` seems to lack, or NO_GUESS */
    bool out_of_memory;
};

static size_t room(const struct planner *planner, size_t most)
{
    return smaller((size_t)(planner->end - planner->at), most);
}

static void add_piece(struct planner *planner, struct piece piece, const char *end)
{
    piece.bytes = planner->at;
    piece.extent.nbytes = (size_t)(end - planner->at);
    piece.modulus = (uint32_t)planner->plan->fold.modulus.value;
    planner->at = end;
    if (piece.extent.nbytes && !buffer_append(&planner->plan->pieces, &piece, sizeof piece))
        planner->out_of_memory = true;
}

static void add_text(struct planner *planner, const char *end)
{
    planner->missing = NO_GUESS;
    add_piece(planner, (struct piece){.kind = PIECE_TEXT}, end);
}

static const char *skip_to_digit(const char *at, const char *end)
{
    while (at < end && !is_digit(*at))
        at++;
    return at;
}

/* Goes past the number that we are at or in, and past the gap after it. */
static void skip_number(struct planner *planner)
{
    const struct kernel *kernel = planner->inputs->kernel;
    const struct fold *fold = &planner->plan->fold;
    size_t ndigits = kernel->span_digits(planner->at, room(planner, LONG_RUN_NBYTES));
    /* These first digits let the lexer see that the number is large, and choose a fold. */
    add_text(planner, planner->at + ndigits);
    if (ndigits == LONG_RUN_NBYTES && fold->modulus.value) {
        struct piece piece = {.kind = PIECE_DIGITS};
        const char *end = kernel_fold_run(kernel, fold, &piece.residue, planner->at, planner->end);
        add_piece(planner, piece, end);
    }
    const char *gap = planner->at + kernel->span_digits(planner->at, room(planner, SIZE_MAX));
    add_text(planner, skip_to_digit(gap, planner->end));
}

/* The start of the last number that begins at or before `last`. We are at the start of one. */
static const char *last_number_start(const struct planner *planner, const char *last)
{
    while (!is_digit(*last))
        last--;
    return last - planner->inputs->kernel->span_digits_back(last, (size_t)(last - planner->at));
}

static bool starts_line(const struct planner *planner, const char *number)
{
    while (number > planner->start + 1 && (number[-1] == ' ' || number[-1] == '\t'))
        number--;
    return number[-1] == '\n' || number[-1] == '\r';
}

static struct plain_extent extent_to(const struct planner *planner, const char *end,
                                     uint64_t nbreaks)
{
    struct plain_extent extent = {.nbreaks = nbreaks, .ends_line = starts_line(planner, end)};
    if (nbreaks) {
        const char *feed = memrchr(planner->at, '\n', (size_t)(end - planner->at));
        const char *line = feed ? feed + 1 : planner->at;
        const char *cr = memrchr(line, '\r', (size_t)(end - line));
        extent.last_line_nbytes = (size_t)(end - (cr ? cr + 1 : line));
    }
    return extent;
}

static struct plain_text text_to(const struct planner *planner, const char *end)
{
    return (struct plain_text){planner->at, (size_t)(end - planner->at),
                               planner->inputs->separator};
}

/* The start of a later line's first number, as far on as the fused kernel should go; or NULL. */
static const char *end_of_lines(const struct planner *planner)
{
    size_t nbytes = room(planner, FUSED_STRIPS * planner->inputs->strip_nbytes);
    const char *last = planner->at + nbytes - 1;
    while (!is_digit(*last))
        last--;
    const char *feed = memrchr(planner->at, '\n', (size_t)(last - planner->at));
    return feed ? skip_to_digit(feed, planner->end) : NULL;
}

static bool plan_fused_lines(struct planner *planner)
{
    struct plan *plan = planner->plan;
    const struct plan_inputs *inputs = planner->inputs;
    if (!planner->inputs->fused || planner->at < planner->unfused_until ||
        !starts_line(planner, planner->at))
        return false;
    const char *end = end_of_lines(planner);
    planner->unfused_until = end ? end : planner->at;
    if (!end)
        return false;

    struct plain_text text = text_to(planner, end);
    size_t max_nlines = text.nbytes / (2 * inputs->batch.game->width);
    struct outcomes lines = {.wins = buffer_reserve(&plan->scratch, max_nlines + KERNEL_SLACK)};
    const struct answers before = plan->answers;
    if (!lines.wins || !inputs->fused(text, &lines) ||
        !answer_outcomes(&plan->answers, &inputs->batch.style, lines.wins, lines.count))
        return false;
    struct cut cut = {.text_start = before.text.nbytes,
                      .text_nbytes = plan->answers.text.nbytes - before.text.nbytes,
                      .nqueries = lines.count,
                      .nwins = plan->answers.nwins - before.nwins};
    struct plain_extent extent = extent_to(planner, end, lines.nbreaks);
    add_piece(planner, (struct piece){.kind = PIECE_QUERIES, .extent = extent, .cut = cut}, end);
    return true;
}

struct numbers plan_numbers(const struct plan *plan, const struct piece *piece)
{
    return (struct numbers){
        buffer_numbers(&plan->numbers) + piece->first, buffer_numbers(&plan->xors) + piece->first,
        piece->count, piece->nmisses ? buffer_numbers(&plan->misses) + piece->first_miss : NULL,
        piece->nmisses};
}

/* A count is looked up like a heap, since it cannot be told from one here, and it may miss. */
static bool look_up_heaps(struct plan *plan, const struct batch *batch, struct piece *piece)
{
    const struct game *game = batch->game;
    struct numbers numbers = plan_numbers(plan, piece);
    piece->first_miss = buffer_count(&plan->misses);
    numbers.xors[0] = 0;
    for (size_t i = 0;; i++) {
        i += game->class->look_up(game, NEED_VALUE, numbers.values + i, numbers.count - i,
                                  numbers.xors + i);
        if (i == numbers.count)
            return true;
        if (batch->end != END_BY_COUNT || !buffer_push(&plan->misses, i))
            return false;
        piece->nmisses++;
        numbers.xors[i + 1] = numbers.xors[i];
    }
}

/* Of answered queries, only the numbers of the head and the tail can still be needed. */
static void drop_answered(struct plan *plan, const struct batch *batch, struct piece *piece)
{
    uint64_t *numbers = buffer_numbers(&plan->numbers) + piece->first;
    const struct cut *cut = &piece->cut;
    size_t tail_start = piece->count - cut->tail;
    piece->kind = PIECE_QUERIES;
    piece->count = batch_keeps_numbers(batch) ? cut->head + cut->tail : 0;
    if (piece->count)
        memmove(numbers + cut->head, numbers + tail_start, cut->tail * sizeof *numbers);
}

/* Answers a counted strip now, while it is in cache, if the strips before show how it begins. */
static void cut_on_guess(struct planner *planner, const struct strip *strip, struct piece *piece)
{
    struct plan *plan = planner->plan;
    const struct batch *batch = &planner->inputs->batch;
    struct numbers numbers = plan_numbers(plan, piece);
    if (planner->missing != NO_GUESS &&
        cut_by_size(&piece->cut, batch, numbers, planner->missing, &plan->answers)) {
        planner->missing = cut_next_missing(&piece->cut, planner->missing);
        drop_answered(plan, batch, piece);
    } else {
        planner->missing = cut_guess_missing(numbers, strip->line_ends, strip->nlines);
    }
}

static bool scan_strip(struct planner *planner, const char *end, struct piece *piece)
{
    struct plan *plan = planner->plan;
    const struct batch *batch = &planner->inputs->batch;
    struct plain_text text = text_to(planner, end);
    size_t capacity = strip_capacity(text.nbytes);
    struct strip strip = {buffer_reserve(&plan->numbers, capacity * sizeof *strip.numbers),
                          buffer_reserve(&plan->scratch, capacity * sizeof *strip.line_ends), 0, 0,
                          0};
    if (!strip.numbers || !strip.line_ends ||
        !buffer_reserve(&plan->xors, capacity * sizeof(uint64_t)) ||
        !planner->inputs->kernel->scan(text, &plan->fold, &strip))
        return false;

    *piece = (struct piece){.kind = PIECE_NUMBERS,
                            .extent = extent_to(planner, end, strip.nbreaks),
                            .first = buffer_count(&plan->numbers),
                            .count = strip.count};
    piece->extent.last_line_count =
        strip.count - (strip.nlines ? strip.line_ends[strip.nlines - 1] : 0);
    if (game_has_sums(batch->game) && !look_up_heaps(plan, batch, piece))
        return false;
    if (batch->end == END_BY_LINE) {
        if (!cut_by_lines(&piece->cut, batch, plan_numbers(plan, piece), strip.line_ends,
                          strip.nlines, starts_line(planner, planner->at), &plan->answers))
            return false;
        drop_answered(plan, batch, piece);
    } else if (batch->end == END_BY_COUNT && !planner->inputs->lines_mislead) {
        cut_on_guess(planner, &strip, piece);
    }
    plan->numbers.nbytes += (piece->count + 1) * sizeof(uint64_t);
    plan->xors.nbytes = plan->numbers.nbytes;
    return true;
}

static void plan_strip(struct planner *planner)
{
    size_t nbytes = room(planner, planner->inputs->strip_nbytes);
    const char *last = planner->at + nbytes - 1;
    if (planner->inputs->fused && planner->at >= planner->unfused_until) {
        /* Stop at the next line, where the fused kernel can take over. */
        const char *feed = memchr(planner->at, '\n', nbytes);
        if (feed && starts_line(planner, skip_to_digit(feed, last)))
            last = skip_to_digit(feed, last);
    }
    const char *end = last_number_start(planner, last);
    struct piece piece;
    if (end == planner->at || (unsigned char)planner->at[-1] >= 0x80)
        skip_number(planner);
    else if (scan_strip(planner, end, &piece))
        add_piece(planner, piece, end);
    else
        add_text(planner, end);
}

bool plan_chunk(struct plan *plan, const struct plan_inputs *inputs, const char *bytes,
                size_t nbytes)
{
    const struct batch *batch = &inputs->batch;
    plan->pieces.nbytes = plan->numbers.nbytes = plan->xors.nbytes = 0;
    plan->misses.nbytes = plan->answers.text.nbytes = 0;
    /* Even a piece without numbers points into these. */
    if (!buffer_reserve(&plan->numbers, 0) || !buffer_reserve(&plan->xors, 0))
        return false;
    plan->nextensions = batch->game->nextensions;
    fold_set(&plan->fold, batch->game->moduli[batch->lone_need]);

    struct planner planner = {.plan = plan,
                              .inputs = inputs,
                              .start = bytes,
                              .end = bytes + nbytes,
                              .at = bytes,
                              .unfused_until = bytes};
    add_text(&planner, bytes + room(&planner, inputs->separator && inputs->separator != '\t'
                                                  ? KERNEL_LOOKBEHIND
                                                  : SIZE_MAX));
    skip_number(&planner);
    while (planner.at < planner.end && !planner.out_of_memory)
        if (!plan_fused_lines(&planner))
            plan_strip(&planner);
    return !planner.out_of_memory;
}

void plan_free(struct plan *plan)
{
    buffer_free(&plan->pieces);
    buffer_free(&plan->numbers);
    buffer_free(&plan->xors);
    buffer_free(&plan->misses);
    buffer_free(&plan->answers.text);
    buffer_free(&plan->scratch);
}
