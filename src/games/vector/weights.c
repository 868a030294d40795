/*
 * Either some positive weights make every move lower the weighted sum, or some mix of moves lowers
 * no counter and can be played for ever (Ville's theorem). The simplex method points to one or the
 * other. Its floating-point answer is only a hint: multiples of it are rounded to integers until
 * one passes an exact test.
 */
#include "games/vector/rules.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

enum { MAX_PIVOTS = 10000, MAX_COLUMNS = MAX_MOVES + MAX_WIDTH + 1 };

/* Nine such numbers, each times MAX_CHANGE, add up to less than 2^63. */
static const double max_weight = 1e12;
static const double tiny = 1e-14;

/*
 * The dual of: least sum of weights, each at least 1, that every move lowers by `margin`. It has a
 * row per counter and then the gains; a column per move, one per counter, and then the bounds.
 */
struct tableau {
    unsigned width;
    size_t nmoves, bounds;
    double rows[MAX_WIDTH + 1][MAX_COLUMNS];
    size_t basis[MAX_WIDTH];
    size_t entering; /* at the end: `bounds` if there are weights, else the unbounded column */
};

static void set_up(struct tableau *tableau, const struct vector_rules *rules, int margin)
{
    memset(tableau, 0, sizeof *tableau);
    tableau->width = rules->width;
    tableau->nmoves = rules->nmoves;
    tableau->bounds = rules->nmoves + rules->width;
    double *gains = tableau->rows[rules->width];
    for (size_t move = 0; move < rules->nmoves; move++) {
        gains[move] = margin;
        for (unsigned i = 0; i < rules->width; i++) {
            tableau->rows[i][move] = -rules->moves[move][i];
            gains[move] += rules->moves[move][i];
        }
    }
    for (unsigned i = 0; i < rules->width; i++) {
        tableau->basis[i] = rules->nmoves + i;
        tableau->rows[i][tableau->basis[i]] = tableau->rows[i][tableau->bounds] = 1;
    }
}

/* What is left of two nearly equal numbers is rounding error. */
static double difference(double a, double b)
{
    return __builtin_fabs(a - b) <= 10 * tiny * __builtin_fabs(a) ? 0 : a - b;
}

static void pivot(struct tableau *tableau, unsigned leaving)
{
    double *row = tableau->rows[leaving];
    double divisor = row[tableau->entering];
    for (size_t j = 0; j <= tableau->bounds; j++)
        row[j] /= divisor;
    for (unsigned i = 0; i <= tableau->width; i++) {
        double factor = i == leaving ? 0 : tableau->rows[i][tableau->entering];
        for (size_t j = 0; j <= tableau->bounds; j++)
            tableau->rows[i][j] = difference(tableau->rows[i][j], factor * row[j]);
    }
    tableau->basis[leaving] = tableau->entering;
}

/* The row that first stops the entering column from growing, or `width` if none does. */
static unsigned tightest_row(const struct tableau *tableau)
{
    unsigned best = tableau->width;
    double least = 0;
    for (unsigned i = 0; i < tableau->width; i++) {
        if (tableau->rows[i][tableau->entering] <= tiny)
            continue;
        double ratio = tableau->rows[i][tableau->bounds] / tableau->rows[i][tableau->entering];
        if (best == tableau->width || ratio < least ||
            (ratio == least && tableau->basis[i] < tableau->basis[best])) {
            best = i;
            least = ratio;
        }
    }
    return best;
}

/* Bland's rule: the first column that gains. */
static void solve(struct tableau *tableau)
{
    for (int npivots = 0; npivots < MAX_PIVOTS; npivots++) {
        tableau->entering = 0;
        while (tableau->entering < tableau->bounds &&
               tableau->rows[tableau->width][tableau->entering] <= tiny)
            tableau->entering++;
        if (tableau->entering == tableau->bounds || tightest_row(tableau) == tableau->width)
            return;
        pivot(tableau, tightest_row(tableau));
    }
}

/* Every multiple up to 4096, then ever fewer. */
static uint64_t next_scale(uint64_t scale)
{
    return scale + 1 + scale / 4096;
}

static bool round_multiple(const double *hint, size_t count, uint64_t scale, uint64_t *whole)
{
    for (size_t i = 0; i < count; i++) {
        double scaled = hint[i] * (double)scale;
        if (!(scaled >= 0 && scaled <= max_weight))
            return false;
        whole[i] = ((uint64_t)(2 * scaled) + 1) / 2;
    }
    return true;
}

static bool every_move_lowers(const struct vector_rules *rules, const uint64_t *weights, int margin)
{
    for (size_t move = 0; move < rules->nmoves; move++) {
        int64_t change = 0;
        for (unsigned i = 0; i < rules->width; i++)
            change += (int64_t)weights[i] * rules->moves[move][i];
        if (change > -margin)
            return false;
    }
    return true;
}

static bool find_weights(struct tableau *tableau, const struct vector_rules *rules, int margin,
                         uint64_t *weights)
{
    set_up(tableau, rules, margin);
    solve(tableau);
    if (tableau->entering < tableau->bounds)
        return false;
    double hint[MAX_WIDTH];
    for (unsigned i = 0; i < rules->width; i++)
        hint[i] = 1 + __builtin_fabs(tableau->rows[rules->width][rules->nmoves + i]);
    for (uint64_t scale = 1; round_multiple(hint, rules->width, scale, weights);
         scale = next_scale(scale))
        if (every_move_lowers(rules, weights, margin))
            return true;
    return false;
}

/* How often each of a few moves is played. */
struct mix {
    size_t count;
    uint64_t moves[MAX_WIDTH + 1], times[MAX_WIDTH + 1];
};

static bool lowers_no_counter(const struct vector_rules *rules, const struct mix *mix)
{
    for (unsigned i = 0; i < rules->width; i++) {
        int64_t change = 0;
        for (size_t j = 0; j < mix->count; j++)
            change += (int64_t)mix->times[j] * rules->moves[mix->moves[j]][i];
        if (change < 0)
            return false;
    }
    return true;
}

static double share_in_mix(const struct tableau *tableau, size_t move)
{
    for (unsigned i = 0; i < tableau->width; i++)
        if (tableau->basis[i] == move)
            return -tableau->rows[i][tableau->entering];
    return move == tableau->entering;
}

static bool find_endless_mix(const struct tableau *tableau, const struct vector_rules *rules,
                             struct mix *mix)
{
    double hint[MAX_WIDTH + 1];
    double least = max_weight;
    for (size_t move = 0; move < rules->nmoves; move++) {
        double share = share_in_mix(tableau, move);
        if (share > tiny) {
            least = share < least ? share : least;
            hint[mix->count] = share;
            mix->moves[mix->count++] = move;
        }
    }
    for (size_t j = 0; j < mix->count; j++)
        hint[j] /= least;
    for (uint64_t scale = 1; mix->count && round_multiple(hint, mix->count, scale, mix->times);
         scale = next_scale(scale))
        if (lowers_no_counter(rules, mix))
            return true;
    return false;
}

static bool refuse(const struct tableau *tableau, const struct vector_rules *rules, size_t *culprit,
                   grundy_error *error)
{
    struct mix mix = {0};
    if (tableau->entering == tableau->bounds || !find_endless_mix(tableau, rules, &mix))
        return fail(error, GRUNDY_BAD_INPUT,
                    "no weights up to 10^12 were found that make every move lower the weighted "
                    "sum, so the game may never end; check the moves that raise counters");
    char list[512] = "";
    for (size_t j = 0, used = 0; j < mix.count; j++, used = strlen(list))
        snprintf(list + used, sizeof list - used, "%s%" PRIu64 " x move %" PRIu64, j ? " + " : "",
                 mix.times[j], mix.moves[j] + 1);
    *culprit = mix.moves[mix.count - 1];
    return fail(error, GRUNDY_BAD_INPUT,
                "the game need not end, since %s lowers no counter and can be repeated for ever; "
                "%s",
                mix.count > 1 ? list : "this move",
                *culprit == 0
                    ? "remove this line if it is a count, or else give what it takes a minus sign"
                    : "write what a move takes away with a minus sign");
}

bool vector_find_weights(struct vector_rules *rules, size_t *culprit, grundy_error *error)
{
    struct tableau *tableau = malloc(sizeof *tableau);
    if (!tableau)
        return fail_memory(error);
    bool ends =
        find_weights(tableau, rules, 1, rules->weights) || refuse(tableau, rules, culprit, error);
    /* The smaller the table's weights, the fewer positions lie around a box. */
    if (ends && (!find_weights(tableau, rules, 0, rules->table_weights) ||
                 rules->table_weights[0] > rules->weights[0]))
        memcpy(rules->table_weights, rules->weights, sizeof rules->weights);
    free(tableau);
    return ends;
}
