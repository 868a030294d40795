#include "batch/assembler_state.h"

#include <inttypes.h>
#include <stdlib.h>

/* A first query that has shown no separator after this many numbers has none. */
enum { NUMBERS_TO_SETTLE = 64 };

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
        assembler_open_query(assembler, place.line);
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
        assembler_open_query(assembler, token->place.line);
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
