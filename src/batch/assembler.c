#include "batch/assembler.h"

#include <inttypes.h>
#include <stdlib.h>

/* A first query that has shown no separator after this many numbers has none. */
enum { NUMBERS_TO_SETTLE = 64 };

struct assembler {
    struct batch batch;
    struct lexer *lexer;
    struct sink *sink;

    uint64_t nqueries, total;
    const char *too_many;     /* replaces the message for a query past the total */
    uint64_t ambiguous_count; /* see struct opening; 0 once the first query is over */
    struct place first_place;

    bool open;
    uint64_t wanted; /* numbers in the open query, not counting a count; or NO_LIMIT */
    uint64_t line;   /* on which it began */
    struct query query;
    bool has_nonzero;                     /* the open query, or else the last */
    struct token held[UNTIL_MAX_NUMBERS]; /* that have begun a query as --until does */
    size_t nheld;
    bool has_ended;      /* by --until */
    uint64_t nleft_over; /* numbers that the ending query may still have */
    struct answers head; /* scratch, for the query that a cut completes */
};

static void open_query(struct assembler *assembler, uint64_t line)
{
    const struct batch *batch = &assembler->batch;
    bool fixed = !game_has_sums(batch->game) || batch->end == END_BY_WIDTH;
    assembler->open = true;
    assembler->wanted = fixed ? batch->game->width : NO_LIMIT;
    assembler->line = line;
    assembler->has_nonzero = false;
    query_clear(&assembler->query);
}

struct assembler *assembler_open(const struct batch *batch, struct lexer *lexer, struct sink *sink,
                                 grundy_error *error)
{
    struct assembler *assembler = malloc(sizeof *assembler);
    if (assembler)
        *assembler =
            (struct assembler){.batch = *batch, .lexer = lexer, .sink = sink, .total = NO_LIMIT};
    else
        fail_memory(error);
    return assembler;
}

void assembler_close(struct assembler *assembler)
{
    if (assembler) {
        query_free(&assembler->query);
        buffer_free(&assembler->head.text);
    }
    free(assembler);
}

bool assembler_begin(struct assembler *assembler, const struct opening *opening,
                     grundy_error *error)
{
    assembler->batch.end = opening->layout.end;
    assembler->total = opening->total;
    assembler->ambiguous_count = opening->ambiguous_count;
    assembler->first_place = opening->first_place;
    const struct token *tokens = (const void *)opening->tokens.bytes;
    for (size_t i = 0; i < opening->tokens.nbytes / sizeof *tokens; i++)
        if (!assembler_take(assembler, &tokens[i], error))
            return false;
    return true;
}

void assembler_allow_one(struct assembler *assembler, const char *too_many)
{
    assembler->total = assembler->nqueries + assembler->open;
    assembler->too_many = too_many;
}

const struct batch *assembler_batch(const struct assembler *assembler)
{
    return &assembler->batch;
}

uint64_t assembler_missing(const struct assembler *assembler)
{
    if (!assembler->open)
        return 0;
    return assembler->wanted - (assembler->wanted == NO_LIMIT ? 0 : query_count(&assembler->query));
}

bool assembler_has_ended(const struct assembler *assembler)
{
    return assembler->has_ended;
}

bool assembler_ends_in_zeros(const struct assembler *assembler)
{
    return assembler->nqueries > 0 && !assembler->has_nonzero;
}

bool assembler_is_settled(const struct assembler *assembler)
{
    return assembler->nqueries > 0 || query_count(&assembler->query) >= NUMBERS_TO_SETTLE;
}

static bool close_query(struct assembler *assembler, struct place place, grundy_error *error)
{
    const struct batch *batch = &assembler->batch;
    assembler->open = false;
    assembler->nqueries++;
    return query_answer(&assembler->query, batch, assembler->sink, assembler->line, place, error);
}

/* Is there room here for one more number? */
static bool check_room(const struct assembler *assembler, struct place place, grundy_error *error)
{
    if (assembler->open &&
        !batch_allows_width(&assembler->batch, query_count(&assembler->query) + 1))
        return fail_at(error, place,
                       "this row is wider than its header; remove any thousands marks, or name "
                       "every column, or remove the header");
    if (assembler->open)
        return assembler_missing(assembler) > 0 ||
               fail_at(error, place,
                       "too many numbers on this line; a position has %" PRIu64
                       "; pick them with --columns, or read across lines with --layout t-flow",
                       assembler->wanted);
    if (assembler->nqueries < assembler->total)
        return true;
    if (assembler->too_many)
        return fail_at(error, place, "%s", assembler->too_many);
    return fail_at(error, place,
                   "more queries than the %" PRIu64 " announced at the top; correct that count",
                   assembler->total);
}

static bool may_end_after_next(const struct assembler *assembler)
{
    return assembler->wanted == NO_LIMIT || assembler_missing(assembler) == 1;
}

static bool take_large(struct assembler *assembler, struct place place, grundy_error *error)
{
    if (!check_room(assembler, place, error))
        return false;
    if (!assembler->open && assembler->batch.end == END_BY_COUNT)
        return fail_large_count(place, error);
    if (!assembler->open)
        open_query(assembler, place.line);
    return query_fold_next(&assembler->query, &assembler->batch, may_end_after_next(assembler),
                           place, &assembler->lexer->fold, error);
}

static bool take_number(struct assembler *assembler, const struct token *token, grundy_error *error)
{
    const struct batch *batch = &assembler->batch;
    bool is_count = !assembler->open && batch->end == END_BY_COUNT;
    if (!check_room(assembler, token->place, error))
        return false;
    if (is_count && saturating_multiply(token->number, batch->game->width) >= LEAST_STAND_IN)
        return fail_large_count(token->place, error);
    if (!assembler->open)
        open_query(assembler, token->place.line);
    assembler->has_nonzero |= !is_count && token->number != 0;
    if (is_count)
        assembler->wanted = token->number * batch->game->width;
    else if (!query_add(&assembler->query, batch, may_end_after_next(assembler), token, error))
        return false;
    if (batch->end != END_BY_LINE && assembler_missing(assembler) == 0 &&
        !close_query(assembler, token->place, error))
        return false;
    if (assembler_is_settled(assembler))
        lexer_settle(assembler->lexer);
    return true;
}

static bool take_line_end(struct assembler *assembler, struct place place, grundy_error *error)
{
    uint64_t count = query_count(&assembler->query);
    if (assembler->batch.end != END_BY_LINE || !assembler->open)
        return true;
    if (count == assembler->ambiguous_count)
        return fail_ambiguous_count(assembler->first_place, error);
    assembler->ambiguous_count = 0;
    if (assembler->wanted != NO_LIMIT && count < assembler->wanted)
        return fail_at(error, place,
                       "too few numbers on this line: %" PRIu64 " of %" PRIu64
                       "; complete it, or use --layout t-flow to read across lines",
                       count, assembler->wanted);
    return close_query(assembler, place, error);
}

static bool take_end(const struct assembler *assembler, struct place place, grundy_error *error)
{
    if (assembler->open)
        return query_fail_short(&assembler->query, assembler->wanted, place, error);
    if (assembler->total != NO_LIMIT && assembler->nqueries < assembler->total)
        return fail_at(error, place,
                       "the input ends after %" PRIu64 " of %" PRIu64
                       " queries; complete the file, or correct the count",
                       assembler->nqueries, assembler->total);
    return true;
}

static bool take(struct assembler *assembler, const struct token *token, grundy_error *error)
{
    switch (token->kind) {
    case TOKEN_NUMBER:
        return take_number(assembler, token, error);
    case TOKEN_LARGE:
        return take_large(assembler, token->place, error);
    case TOKEN_LINE_END:
        return take_line_end(assembler, token->place, error);
    case TOKEN_END:
        return take_end(assembler, token->place, error);
    default:
        return token->kind == TOKEN_NONE;
    }
}

static void end_input(struct assembler *assembler)
{
    const struct batch *batch = &assembler->batch;
    uint64_t length = batch->end == END_BY_COUNT ? batch->until.numbers[0] * batch->game->width + 1
                      : batch->end == END_BY_WIDTH ? batch->game->width
                                                   : NO_LIMIT;
    assembler->nleft_over = length - smaller(length, assembler->nheld);
    assembler->nheld = 0;
    assembler->has_ended = true;
}

static bool take_after_end(struct assembler *assembler, const struct token *token,
                           grundy_error *error)
{
    if (token->kind == TOKEN_LINE_END && assembler->batch.end == END_BY_LINE)
        assembler->nleft_over = 0;
    if (token->kind != TOKEN_NUMBER && token->kind != TOKEN_LARGE)
        return take(assembler, token, error);
    if (assembler->nleft_over == 0)
        return fail_at(error, token->place,
                       "numbers after the query at which --until ends the input; remove them, or "
                       "give --until more of that query's numbers");
    fold_set(&assembler->lexer->fold, 1);
    assembler->nleft_over -= token->kind == TOKEN_NUMBER;
    return true;
}

/* Do the held numbers begin the ending query, as far as they go? */
static bool holds_start_of_end(const struct assembler *assembler)
{
    for (size_t i = 0; i < assembler->nheld; i++)
        if (assembler->held[i].kind != TOKEN_NUMBER ||
            assembler->held[i].number != assembler->batch.until.numbers[i])
            return false;
    return !assembler->open;
}

/* A query is held back until it is clear that it does not end the input. */
static bool take_until(struct assembler *assembler, const struct token *token, grundy_error *error)
{
    if (assembler->has_ended)
        return take_after_end(assembler, token, error);
    if (token->kind == TOKEN_NONE ||
        (token->kind == TOKEN_LINE_END && assembler->batch.end != END_BY_LINE))
        return true;
    assembler->held[assembler->nheld++] = *token;
    while (assembler->nheld > 0 && !holds_start_of_end(assembler)) {
        if (!take(assembler, assembler->held, error))
            return false;
        memmove(assembler->held, assembler->held + 1, --assembler->nheld * sizeof *token);
    }
    if (assembler->nheld == assembler->batch.until.count)
        end_input(assembler);
    return true;
}

/* A count of 0 is held back until it is clear that it is not the last number. */
static bool take_unless_mark(struct assembler *assembler, const struct token *token,
                             grundy_error *error)
{
    if (token->kind == TOKEN_NONE || token->kind == TOKEN_LINE_END)
        return true;
    if (assembler->nheld && token->kind == TOKEN_END)
        return fail_at(error, assembler->held->place,
                       "this last 0 could mark the end or be a query with no heaps; say which with "
                       "--until 0 (a mark) or --until eof (a query)");
    if (assembler->nheld && !take(assembler, assembler->held, error))
        return false;
    assembler->nheld = token->kind == TOKEN_NUMBER && token->number == 0 && !assembler->open;
    *assembler->held = *token;
    return assembler->nheld || take(assembler, token, error);
}

bool assembler_take(struct assembler *assembler, const struct token *token, grundy_error *error)
{
    if (assembler->batch.may_end_with_mark)
        return take_unless_mark(assembler, token, error);
    if (token->kind == TOKEN_ERROR)
        return false;
    return (assembler->batch.until.count ? take_until : take)(assembler, token, error);
}

static bool head_fits(const struct assembler *assembler, const struct cut *cut)
{
    uint64_t missing = assembler_missing(assembler);
    if (assembler->open != (cut->head > 0))
        return false;
    if (!assembler->open || missing == NO_LIMIT)
        return true;
    return cut->head_closes ? cut->head == missing : cut->head < missing;
}

static bool breaks_no_rule(const struct assembler *assembler, const struct cut *cut)
{
    const struct game *game = assembler->batch.game;
    if ((cut->head_closes && assembler->ambiguous_count) ||
        (!game_has_sums(game) && cut->tail >= game->width))
        return false;
    if (!batch_allows_width(&assembler->batch,
                            (assembler->open ? query_count(&assembler->query) : 0) + cut->head))
        return false;
    uint64_t nbegun = assembler->open + cut->nqueries + (cut->tail > 0);
    return nbegun <= assembler->total - assembler->nqueries;
}

/* Answers the query that the head closes, if it does. That changes nothing that counts. */
static bool answer_head(struct assembler *assembler, const struct cut *cut, struct summed_run head)
{
    const struct batch *batch = &assembler->batch;
    struct answers *answers = &assembler->head;
    struct position position;
    grundy_error unheard; /* tokens will meet it again, and report it */
    answers_clear(answers);
    if (assembler->open && !query_admits(&assembler->query, batch, head))
        return false;
    return !cut->head_closes ||
           (query_preview(&assembler->query, batch, head, &position) &&
            answer_position(answers, &batch->style, batch->game, &position, &unheard));
}

/* Sends the head's answer and then `text`, unless a comparer wants to see them one by one. */
static enum cut_result deliver(struct sink *sink, struct answers *head, const struct cut *cut,
                               const char *text, grundy_error *error)
{
    uint64_t nqueries = head->nqueries + cut->nqueries;
    if (sink->comparer) {
        if (!buffer_append(&head->text, text, cut->text_nbytes) ||
            !sink->comparer->agrees(sink->context, head->text.bytes, head->text.nbytes, nqueries))
            return CUT_DECLINED;
    } else if (!sink_write(sink, head->text.bytes, head->text.nbytes, error) ||
               !sink_write(sink, text, cut->text_nbytes, error)) {
        return CUT_FAILED;
    }
    sink->pending.nqueries += nqueries;
    sink->pending.nwins += head->nwins + cut->nwins;
    sink->pending.ndraws += head->ndraws + cut->ndraws;
    return CUT_TAKEN;
}

static bool open_tail(struct assembler *assembler, const struct cut *cut, struct numbers numbers,
                      uint64_t line)
{
    const struct batch *batch = &assembler->batch;
    struct summed_run tail = {.count = cut->tail - (batch->end == END_BY_COUNT),
                              .sum = cut->tail_sum};
    if (batch_keeps_numbers(batch))
        tail.numbers = numbers.values + numbers.count - tail.count;
    open_query(assembler, line);
    assembler->has_nonzero = cut->tail_has_nonzero;
    if (batch->end == END_BY_COUNT)
        assembler->wanted = cut->tail_wanted;
    if (!query_admits(&assembler->query, batch, tail))
        return false;
    query_add_run(&assembler->query, batch, tail);
    return true;
}

/* Takes many queries in one step, if their tokens would have passed without a word. */
enum cut_result assembler_take_cut(struct assembler *assembler, const struct cut *cut,
                                   struct numbers numbers, const char *text, uint64_t tail_line,
                                   grundy_error *error)
{
    struct summed_run head = {numbers.values, cut->head, cut->head_sum, numbers.need};
    if (assembler->nheld || assembler->has_ended)
        return CUT_DECLINED;
    if (!head_fits(assembler, cut))
        return CUT_MISPLACED;
    if (!breaks_no_rule(assembler, cut) || !answer_head(assembler, cut, head))
        return CUT_DECLINED;
    enum cut_result result = deliver(assembler->sink, &assembler->head, cut, text, error);
    if (result != CUT_TAKEN)
        return result;
    query_add_run(&assembler->query, &assembler->batch, head);
    assembler->nqueries += cut->head_closes + cut->nqueries;
    assembler->open &= !cut->head_closes;
    assembler->has_nonzero |= cut->head_has_nonzero;
    if (cut->tail && !open_tail(assembler, cut, numbers, tail_line)) {
        fail_memory(error);
        return CUT_FAILED;
    }
    return CUT_TAKEN;
}
