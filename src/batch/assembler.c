#include "batch/assembler.h"

#include <inttypes.h>

#include "base/decimal.h"

/* A first query that has shown no separator after this many numbers has none. */
enum { NUMBERS_TO_SETTLE = 64 };

bool assembler_init(struct assembler *assembler, struct game *game, struct lexer *lexer,
                    struct sink *sink, const struct style *style, enum layout_kind layout,
                    grundy_error *error)
{
    *assembler =
        (struct assembler){.batch = {game, *style, layout_of(layout).end},
                           .lexer = lexer,
                           .sink = sink,
                           .detection = layout == LAYOUT_AUTO ? DETECT_FIRST_LINE : DETECTED,
                           .wants_total = layout_of(layout).has_total,
                           .total = UINT64_MAX};
    return layout_suits(layout_of(layout), game_has_sums(game), error);
}

void assembler_free(struct assembler *assembler)
{
    buffer_free(&assembler->numbers);
}

bool assembler_is_settled(const struct assembler *assembler)
{
    return assembler->nqueries > 0 ||
           (assembler->query.seen >= NUMBERS_TO_SETTLE && !assembler->thousands);
}

static bool refuse_count(struct place place, grundy_error *error)
{
    return fail_at(error, place,
                   "this count is too large; a count must be below 2^63, so check "
                   "the --layout");
}

static bool take_total(struct assembler *assembler, const struct token *token, grundy_error *error)
{
    assembler->wants_total = false;
    assembler->total = token->number;
    return token->number < LEAST_STAND_IN || refuse_count(token->place, error);
}

static bool close_query(struct assembler *assembler, grundy_error *error)
{
    struct open_query *query = &assembler->query;
    struct position position = {buffer_numbers(&assembler->numbers), query->seen, query->value,
                                query->outcome_only.line ? NEED_OUTCOME : NEED_VALUE};
    if (!game_has_sums(assembler->batch.game))
        position.need = assembler->batch.style.need;
    query->open = false;
    assembler->nqueries++;
    lexer_settle(assembler->lexer);
    return sink_take_position(assembler->sink, &assembler->batch.style, assembler->batch.game,
                              &position, query->line, error);
}

/* Is there room here for one more number? */
static bool check_room(const struct assembler *assembler, struct place place, grundy_error *error)
{
    const struct open_query *query = &assembler->query;
    if (assembler->total_line_open)
        return fail_at(error, place,
                       "more numbers on the line of the query count; put the count "
                       "on a line of its own, or choose another --layout");
    if (!query->open && assembler->nqueries == assembler->total && assembler->too_many)
        return fail_at(error, place, "%s", assembler->too_many);
    if (!query->open && assembler->nqueries == assembler->total)
        return fail_at(error, place,
                       "more queries than the %" PRIu64 " announced at the top; correct that count",
                       assembler->total);
    if (query->open && query->seen == query->wanted)
        return fail_at(error, place,
                       "too many numbers on this line; a position has %" PRIu64
                       ", and --layout t-flow reads them across lines",
                       query->wanted);
    return true;
}

static bool expects_count(const struct assembler *assembler)
{
    return assembler->wants_total ||
           (assembler->batch.end == END_BY_COUNT && !assembler->query.open);
}

/* An outcome will do while the next number may be a position's only heap, or part of a vector. */
static enum need need_of_next(const struct assembler *assembler)
{
    const struct open_query *query = &assembler->query;
    bool may_be_lone = !game_has_sums(assembler->batch.game) || !query->open ||
                       (query->seen == 0 && (query->wanted == 1 || query->wanted == UINT64_MAX));
    return may_be_lone ? assembler->batch.style.need : NEED_VALUE;
}

/* A second heap makes the first one's value necessary after all. */
static bool upgrade_first_heap(struct assembler *assembler, grundy_error *error)
{
    struct open_query *query = &assembler->query;
    if (!query->open || !query->outcome_only.line)
        return true;
    if (!game_value(assembler->batch.game, NEED_VALUE, &assembler->first_number, &query->value,
                    error))
        return error_place(error, query->outcome_only);
    query->outcome_only.line = 0;
    return true;
}

static bool take_large(struct assembler *assembler, const struct token *token, grundy_error *error)
{
    if (!check_room(assembler, token->place, error) || !upgrade_first_heap(assembler, error))
        return false;
    if (expects_count(assembler))
        return refuse_count(token->place, error);
    uint32_t modulus = 0;
    if (!game_modulus(assembler->batch.game, need_of_next(assembler), &modulus, error))
        return error_place(error, token->place);
    fold_set(&assembler->lexer->fold, modulus);
    return true;
}

static bool add_heap(struct assembler *assembler, const struct token *token, grundy_error *error)
{
    struct game *game = assembler->batch.game;
    struct open_query *query = &assembler->query;
    if (!upgrade_first_heap(assembler, error))
        return false;
    uint64_t value = 0;
    /* A lone number on the first line will be refused as a possible count, whatever its value. */
    bool may_wait = assembler->detection != DETECTED && query->seen == 0;
    if (!may_wait && !game_value(game, need_of_next(assembler), &token->number, &value, error))
        return error_place(error, token->place);
    uint64_t exact = 0;
    if (game_peek(game, NEED_VALUE, &token->number, &exact)) {
        query->value ^= exact;
        return true;
    }
    query->value = value;
    query->outcome_only = token->place;
    assembler->first_number = token->number;
    return true;
}

static bool add_counter(struct assembler *assembler, const struct token *token, grundy_error *error)
{
    struct open_query *query = &assembler->query;
    return query->seen + 1 < query->wanted ||
           game_value(assembler->batch.game, assembler->batch.style.need,
                      buffer_numbers(&assembler->numbers), &query->value, error) ||
           error_place(error, token->place);
}

/* Watches the first line for a second reading. */
static void watch_first_line(struct assembler *assembler, const struct token *token)
{
    const struct token *previous = &assembler->previous;
    if (assembler->query.seen == 0) {
        assembler->first = *token;
        assembler->thousands =
            token->ndigits <= 3 && token->number >= powers_of_ten[token->ndigits - 1];
    } else {
        uint64_t gap = token->place.column - previous->place.column - previous->ndigits;
        assembler->thousands &=
            assembler->lexer->separator == ',' && token->ndigits == 3 && gap == 1;
    }
    assembler->previous = *token;
}

void assembler_open_query(struct assembler *assembler, uint64_t line)
{
    bool fixed = !game_has_sums(assembler->batch.game) || assembler->batch.end == END_BY_WIDTH;
    assembler->query = (struct open_query){
        .open = true, .wanted = fixed ? assembler->batch.game->width : UINT64_MAX, .line = line};
    assembler->numbers.nbytes = 0;
}

static bool add_number(struct assembler *assembler, const struct token *token, grundy_error *error)
{
    if (assembler->detection == DETECT_FIRST_LINE)
        watch_first_line(assembler, token);
    if (batch_keeps_numbers(&assembler->batch) && !buffer_push(&assembler->numbers, token->number))
        return fail_memory(error);
    if (!(game_has_sums(assembler->batch.game) ? add_heap : add_counter)(assembler, token, error))
        return false;
    if (++assembler->query.seen == NUMBERS_TO_SETTLE)
        lexer_settle(assembler->lexer);
    return true;
}

static bool take_number(struct assembler *assembler, const struct token *token, grundy_error *error)
{
    struct open_query *query = &assembler->query;
    if (assembler->wants_total) {
        assembler->total_line_open = assembler->batch.end == END_BY_LINE;
        return take_total(assembler, token, error);
    }
    if (!check_room(assembler, token->place, error))
        return false;
    bool is_count = expects_count(assembler);
    if (!query->open)
        assembler_open_query(assembler, token->place.line);
    if (is_count && token->number >= LEAST_STAND_IN)
        return refuse_count(token->place, error);
    if (is_count)
        query->wanted = token->number;
    else if (!add_number(assembler, token, error))
        return false;
    return assembler->batch.end == END_BY_LINE || query->seen < query->wanted ||
           close_query(assembler, error);
}

static bool check_one_reading(const struct assembler *assembler, grundy_error *error)
{
    const struct token *first = &assembler->first;
    uint64_t count = assembler->query.seen;
    if (count == 1)
        return fail_at(error, first->place,
                       "a lone first number could be a position or a count; say which with "
                       "--layout lines (a position per line), t-lines or t-flow (T, then T "
                       "positions)%s",
                       game_has_sums(assembler->batch.game)
                           ? ", counted (n, then n heaps) or t-counted (T, then T of those)"
                           : "");
    if (assembler->thousands)
        return fail_at(error, first->place,
                       "this could be several heaps or one number with thousands commas; use "
                       "--layout lines (all are heaps) or --layout counted (n, then n heaps), or "
                       "remove the commas");
    if (first->number == count - 1)
        return fail_at(error, first->place,
                       "the first number could be a heap or the count of the rest; say which with "
                       "--layout lines (all are heaps) or --layout counted (n, then n heaps)");
    return true;
}

/* Called at a line end while the layout is open. */
static bool detect_layout(struct assembler *assembler, grundy_error *error)
{
    enum detection stage = assembler->detection;
    assembler->detection = DETECTED;
    if (assembler->batch.game->width == 1)
        return check_one_reading(assembler, error);
    if (assembler->query.seen > 1)
        return true;
    if (stage == DETECT_AFTER_TOTAL) {
        assembler->batch.end = END_BY_WIDTH;
        return true;
    }
    assembler->detection = DETECT_AFTER_TOTAL;
    assembler->query.open = false;
    return take_total(assembler, &assembler->first, error);
}

static bool take_line_end(struct assembler *assembler, struct place place, grundy_error *error)
{
    const struct open_query *query = &assembler->query;
    assembler->total_line_open = false;
    if (assembler->detection != DETECTED && !detect_layout(assembler, error))
        return false;
    if (assembler->batch.end != END_BY_LINE || !query->open)
        return true;
    if (query->wanted != UINT64_MAX && query->seen < query->wanted)
        return fail_at(error, place,
                       "too few numbers on this line: %" PRIu64 " of %" PRIu64
                       "; complete it, or use --layout t-flow to read across lines",
                       query->seen, query->wanted);
    return close_query(assembler, error);
}

static bool take_end(const struct assembler *assembler, struct place place, grundy_error *error)
{
    const struct open_query *query = &assembler->query;
    if (query->open)
        return fail_at(error, place,
                       "the input ends after %" PRIu64 " of the last position's %" PRIu64
                       " numbers; complete the file, or correct the count",
                       query->seen, query->wanted);
    if (assembler->total != UINT64_MAX && assembler->nqueries < assembler->total)
        return fail_at(error, place,
                       "the input ends after %" PRIu64 " of %" PRIu64
                       " queries; complete the file, or correct the count",
                       assembler->nqueries, assembler->total);
    return true;
}

bool assembler_take(struct assembler *assembler, const struct token *token, grundy_error *error)
{
    switch (token->kind) {
    case TOKEN_NUMBER:
        return take_number(assembler, token, error);
    case TOKEN_LARGE:
        return take_large(assembler, token, error);
    case TOKEN_LINE_END:
        return take_line_end(assembler, token->place, error);
    case TOKEN_END:
        return take_end(assembler, token->place, error);
    default:
        return token->kind == TOKEN_NONE;
    }
}
