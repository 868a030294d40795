#include "batch/opening.h"

#include "base/strings/decimal.h"
#include "text/head/header.h"
#include "text/lex/thousands.h"

enum { MAX_NUMBERS_AHEAD = 1 << 14 };

struct look_ahead {
    struct opening *opening;
    struct cursor *cursor;
    const struct head *head;
    const struct batch *batch;
    bool checks_heaps;  /* for a first line with two readings */
    struct token token; /* the last that was read */
    size_t count;       /* of numbers in the opening's tokens */
    grundy_error *error;
};

bool fail_large_count(struct place place, grundy_error *error)
{
    return fail_at(error, place,
                   "this count is too large; a count must be below 2^63, so check the --layout");
}

bool fail_ambiguous_count(struct place place, grundy_error *error)
{
    return fail_at(error, place,
                   "the first number could be a heap or the count of the rest; say which with "
                   "--layout lines (all are heaps) or --layout counted (n, then n heaps)");
}

static const struct token *numbers_of(const struct look_ahead *ahead)
{
    return (const void *)ahead->opening->tokens.bytes;
}

static bool refuse_lone_number(const struct look_ahead *ahead, struct place place)
{
    return fail_at(
        ahead->error, place,
        "a lone first number could be a position or a count; say which with "
        "--layout lines (a position per line), t-lines or t-flow (T, then T positions)%s",
        game_has_sums(ahead->batch->game)
            ? ", counted (n, then n heaps) or t-counted (T, then T of those)"
            : "");
}

/* Finding a period may take long, so first see whether the row is refused whatever it holds. */
static bool check_row_at_a_glance(const struct look_ahead *ahead)
{
    const struct head *head = ahead->head;
    uint64_t count = 0;
    struct cells cells = cells_of(head_text(head->rows));
    if (!ahead->checks_heaps || head->table.chosen.count || head->rows->bytes.nbytes > PEEK_NBYTES)
        return true;
    for (struct cell cell; cells_next(&cells, &cell) && cell.text.nbytes > 0; count++)
        if (!cell_is_number(cell))
            return true;
    if (count == 1)
        return refuse_lone_number(ahead, ahead->token.place);
    return count == 0 || ahead->count == 0 || numbers_of(ahead)->number != count - 1 ||
           fail_ambiguous_count(numbers_of(ahead)->place, ahead->error);
}

/* A number of 2^64 or more cannot be read on without the game's period. */
static bool choose_fold(struct look_ahead *ahead)
{
    game_hold(ahead->batch->game);
    bool chosen = query_fold_next(&(struct query){0}, ahead->batch, ahead->count == 0,
                                  ahead->token.place, &ahead->cursor->lexer.fold, ahead->error);
    game_release(ahead->batch->game);
    return chosen;
}

static bool read_token(struct look_ahead *ahead)
{
    struct token *token = &ahead->token;
    do {
        if (!cursor_next(ahead->cursor, token, ahead->error) ||
            (token->kind == TOKEN_LARGE && !(check_row_at_a_glance(ahead) && choose_fold(ahead))))
            return false;
    } while (token->kind == TOKEN_LARGE);
    if (ahead->count == 0) {
        const struct lexer *lexer = &ahead->cursor->lexer;
        ahead->opening->body_offset = token->kind == TOKEN_END ? lexer->offset : lexer->line_offset;
    }
    ahead->count += token->kind == TOKEN_NUMBER;
    return token->kind == TOKEN_END ||
           buffer_append(&ahead->opening->tokens, token, sizeof *token) ||
           fail_memory(ahead->error);
}

/* Reads until the line has shown this many numbers, or has ended. */
static bool read_numbers(struct look_ahead *ahead, size_t count)
{
    while (ahead->count < count && (ahead->count == 0 || ahead->token.kind == TOKEN_NUMBER)) {
        if (!read_token(ahead))
            return false;
        if (ahead->token.kind == TOKEN_END)
            break;
    }
    return true;
}

static bool take_total(struct look_ahead *ahead, struct token total)
{
    ahead->opening->layout.has_total = true;
    ahead->opening->total = total.number;
    ahead->opening->tokens.nbytes = ahead->count = 0;
    return total.number < LEAST_STAND_IN || fail_large_count(total.place, ahead->error);
}

static bool read_total(struct look_ahead *ahead)
{
    struct token total;
    struct token next;
    if (!cursor_next(ahead->cursor, &total, ahead->error))
        return false;
    if (total.kind != TOKEN_NUMBER)
        return total.kind == TOKEN_END || fail_large_count(total.place, ahead->error);
    if (!take_total(ahead, total))
        return false;
    return ahead->opening->layout.end != END_BY_LINE ||
           (cursor_next(ahead->cursor, &next, ahead->error) &&
            (next.kind == TOKEN_LINE_END ||
             fail_at(ahead->error, next.place,
                     "more numbers on the line of the query count; put the count on a line of its "
                     "own, or choose another --layout")));
}

/* With several counters, a lone number is T; and a second lone number shows that they flow. */
static bool detect_for_counters(struct look_ahead *ahead)
{
    if (ahead->count != 1 || (ahead->head->table.chosen.count && !ahead->head->has_total))
        return true;
    if (!take_total(ahead, *numbers_of(ahead)) || !read_numbers(ahead, 2))
        return false;
    if (ahead->count == 1 && !ahead->head->table.chosen.count)
        ahead->opening->layout.end = END_BY_WIDTH;
    return true;
}

/* Heaps are read as `lines`, unless the first line has a second reading. */
static bool check_one_reading(struct look_ahead *ahead)
{
    struct opening *opening = ahead->opening;
    uint64_t counted = saturating_add(numbers_of(ahead)->number, 1);
    const struct lexer *lexer = &ahead->cursor->lexer;
    struct thousands thousands = {.possible = lexer->separator == ',' && !lexer->shape.ncells};
    opening->first_place = numbers_of(ahead)->place;
    /* A count would not stand after a row label. */
    if (ahead->count == 1)
        return (lexer->shape.chosen.count && !ahead->head->has_total) ||
               refuse_lone_number(ahead, opening->first_place);
    while (ahead->token.kind == TOKEN_NUMBER && ahead->count < MAX_NUMBERS_AHEAD) {
        const struct token *last = numbers_of(ahead) + ahead->count - 1;
        follow_thousands(&thousands, last - 1, last);
        if (!thousands.possible && (ahead->count > counted || counted >= LEAST_STAND_IN))
            return true;
        if (!read_token(ahead))
            return false;
    }
    if (thousands.possible && thousands.seen)
        return fail_at(ahead->error, opening->first_place,
                       "this could be several heaps or numbers with thousands commas; use "
                       "--layout lines (all are heaps) or --layout counted (n, then n heaps), or "
                       "remove the commas");
    if (ahead->token.kind != TOKEN_NUMBER)
        return ahead->count != counted || fail_ambiguous_count(opening->first_place, ahead->error);
    opening->ambiguous_count = ahead->count <= counted ? counted : 0;
    return true;
}

bool opening_read(struct opening *opening, struct cursor *cursor, const struct head *head,
                  const struct batch *batch, enum layout_kind asked, grundy_error *error)
{
    *opening = (struct opening){.layout = layout_of(asked), .total = NO_LIMIT};
    struct look_ahead ahead = {
        .opening = opening, .cursor = cursor, .head = head, .batch = batch, .error = error};
    if (opening->layout.has_total && !read_total(&ahead))
        return false;
    if (opening->layout.end != END_BY_LINE)
        return true;
    bool names_heaps = head->table.header_fits && header_begins_with_family(&head->table);
    if (asked == LAYOUT_AUTO && (head->wishes.columns || names_heaps) && !head->has_total)
        asked = LAYOUT_LINES;
    ahead.checks_heaps = asked == LAYOUT_AUTO && batch->game->width == 1;
    /* Two numbers, or a line's end, show the separator. */
    bool read = read_numbers(&ahead, 2);
    if (read && asked == LAYOUT_AUTO && ahead.count > 0)
        read = ahead.checks_heaps ? check_one_reading(&ahead) : detect_for_counters(&ahead);
    if (read && ahead.checks_heaps && ahead.count > 1 && !head->table.chosen.count)
        cursor->lexer.shape.has_spaced_commas =
            cursor->lexer.separator == ',' &&
            !are_one_byte_apart(numbers_of(&ahead), numbers_of(&ahead) + 1);
    if (opening->layout.end == END_BY_LINE)
        lexer_settle(&cursor->lexer);
    else
        cursor->lexer.shape.is_fixed = false;
    return read;
}

bool opening_clear_doubt(struct opening *opening, struct cursor *cursor, grundy_error *error)
{
    struct token token = {.kind = TOKEN_NUMBER};
    uint64_t count = opening->tokens.nbytes / sizeof token;
    /* A number takes two bytes, and only how many there are matters. */
    if (opening->ambiguous_count == 0 || opening->ambiguous_count > cursor->reader.end / 2 + 1)
        return true;
    fold_set(&cursor->lexer.fold, 1);
    while (count <= opening->ambiguous_count && token.kind != TOKEN_LINE_END) {
        if (!cursor_next(cursor, &token, error))
            return false;
        count += token.kind == TOKEN_NUMBER;
    }
    return count != opening->ambiguous_count || fail_ambiguous_count(opening->first_place, error);
}

void opening_free(struct opening *opening)
{
    buffer_free(&opening->tokens);
}
