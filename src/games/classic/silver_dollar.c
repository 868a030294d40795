/*
 * Pair the coins from the right; a last one pairs with the edge. It is Nim on the gaps within the
 * pairs, since a gap that grows can be closed again at once.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "games/classic/classic.h"
#include "games/classic/formula_game.h"
#include "games/heaps/notation.h"

enum { FEW_COINS = 64 };

/* The edge, as square 0, and then the coins from left to right. */
struct row {
    uint64_t *squares; /* NULL for lack of memory */
    size_t count;
    uint64_t few[FEW_COINS + 1];
};

static void row_open(struct row *row, const uint64_t *coins, size_t count)
{
    uint64_t *squares = count <= FEW_COINS ? row->few : malloc((count + 1) * sizeof *squares);
    row->squares = squares;
    row->count = count;
    if (!squares)
        return;
    squares[0] = 0;
    if (count > FEW_COINS) {
        memcpy(squares + 1, coins, count * sizeof *coins);
        qsort(squares + 1, count, sizeof *squares, compare_numbers);
    }
    for (size_t i = 0; count <= FEW_COINS && i < count; i++) {
        size_t place = i + 1;
        for (; squares[place - 1] > coins[i]; place--)
            squares[place] = squares[place - 1];
        squares[place] = coins[i];
    }
}

static void row_close(struct row *row)
{
    if (row->squares != row->few)
        free(row->squares);
}

/* The free squares just left of the coin at this place. */
static uint64_t gap_before(const struct row *row, size_t place)
{
    return row->squares[place] - row->squares[place - 1] - 1;
}

static size_t place_of(const struct row *row, uint64_t coin)
{
    const uint64_t *found =
        bsearch(&coin, row->squares, row->count + 1, sizeof coin, compare_numbers);
    return (size_t)(found - row->squares);
}

static bool check_row(const struct row *row, grundy_error *error)
{
    if (!row->squares)
        return fail_memory(error);
    for (size_t place = 1; place <= row->count; place++) {
        if (row->squares[place] == 0)
            return fail(error, GRUNDY_BAD_INPUT, "a coin is on square 0; squares count from 1");
        if (row->squares[place] == row->squares[place - 1])
            return fail(error, GRUNDY_BAD_INPUT,
                        "two coins are on square %" PRIu64 "; give each a square of its own",
                        row->squares[place]);
    }
    return check_in_range(row->squares + row->count, 1, error);
}

static bool judge(const struct game *game, enum need need, const uint64_t *coins, size_t count,
                  struct verdict *verdict)
{
    (void)game, (void)need;
    struct row row;
    grundy_error unheard;
    row_open(&row, coins, count);
    bool is_valid = check_row(&row, &unheard);
    uint64_t value = 0;
    for (size_t place = 2 - count % 2; is_valid && place <= count; place += 2)
        value ^= gap_before(&row, place);
    *verdict = (struct verdict){.wins = value != 0, .value = value};
    row_close(&row);
    return is_valid;
}

static bool refuse(struct game *game, enum need need, const uint64_t *coins, size_t count,
                   grundy_error *error)
{
    (void)game, (void)need;
    struct row row;
    row_open(&row, coins, count);
    bool is_valid = check_row(&row, error);
    row_close(&row);
    return is_valid;
}

static bool each_play(const struct game *game, const struct position *position,
                      struct play_visitor visitor, grundy_error *error)
{
    (void)game;
    struct row row;
    row_open(&row, position->numbers, position->count);
    for (size_t i = 0; row.squares && i < row.count; i++) {
        size_t place = place_of(&row, position->numbers[i]);
        bool is_left = (row.count - place) % 2;
        uint64_t gap = gap_before(&row, place + is_left);
        uint64_t wanted = gap ^ position->verdict.value;
        uint64_t amount = is_left ? wanted - gap : gap - wanted;
        if (amount <= gap_before(&row, place) &&
            !visit_play(visitor, (struct play){i, .move.choice = amount}))
            break;
    }
    bool listed = row.squares || fail_memory(error);
    row_close(&row);
    return listed;
}

static bool each_option(const struct game *game, const uint64_t *coins, size_t count,
                        struct play_visitor visitor, grundy_error *error)
{
    (void)game;
    uint64_t after[MAX_SEARCHED_NUMBERS];
    struct row row;
    row_open(&row, coins, count);
    bool is_valid = check_row(&row, error);
    bool goes_on = is_valid;
    memcpy(after, coins, count * sizeof *after);
    for (size_t i = 0; goes_on && i < count; after[i] = coins[i], i++) {
        uint64_t gap = gap_before(&row, place_of(&row, coins[i]));
        for (uint64_t amount = 1; goes_on && amount <= gap; amount++) {
            after[i] = coins[i] - amount;
            goes_on = visit_play(visitor, (struct play){i, {amount, 0}, coins, after, count});
        }
    }
    row_close(&row);
    return is_valid;
}

static bool describe(const struct game *game, struct buffer *text)
{
    (void)game;
    return buffer_printf(text,
                         "Slide one coin to the left, past no other and not beyond square 1.");
}

static bool explain(struct play play, struct buffer *text)
{
    return buffer_printf(text, "slide coin %zu left by %" PRIu64, play.component + 1,
                         play.move.choice);
}

static const struct notation notation = {spell_by_index, read_by_index, explain,
                                         .apply = apply_taking};

static const struct whole_rule gap_rule = {judge, refuse, .each_play = each_play};

static const struct game_class silver_dollar_class = {
    .notation = &notation,
    .whole_rule = &gap_rule,
    .is_indivisible = true,
    .is_formula = true,
    .theorem = THEOREM_OF_VALUES,
    .has_distinct_numbers = true,
    .least_number = 1,
    .describe = describe,
    .each_option = each_option,
};

struct game *silver_dollar_open(const struct settings *settings, grundy_error *error)
{
    return game_allocate(sizeof(struct game), &silver_dollar_class, settings, error);
}
