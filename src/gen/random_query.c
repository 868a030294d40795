/*
 * A query is steered to its outcome by drawing its last number again and again, and now and then
 * the whole query. Where values are as large as the numbers, losses are too rare for that, and the
 * game gives the last number.
 */
#include "gen/random_query.h"

#include "kernels/dispatch.h"

enum { MAX_ATTEMPTS = 4096, LAST_NUMBER_TRIES = 32, FIRST_LINE_ATTEMPTS = 64 };

static enum need need_of(const struct query_source *source)
{
    bool lone = source->counts.high <= source->game->width;
    return lone ? game_lone_need(source->game, NEED_OUTCOME) : NEED_VALUE;
}

bool query_source_prepare(struct query_source *source, grundy_error *error)
{
    const struct draw *draw = &source->draw;
    struct game *game = source->game;
    bool large = draw->by_length && draw->range.high >= DECIMAL_MAX_DIGITS;
    source->kernel = kernel_for(game->settings.isa);
    /* A game without tables is asked in any case, since that costs nothing. */
    if (draw->labels || !(source->steer || game->class->component_with_value))
        return true;

    uint64_t most =
        draw->by_length && !large ? powers_of_ten[draw->range.high] - 1 : draw->range.high;
    uint32_t modulus = 0;
    game_hold(game);
    bool reached = large ? game_modulus(game, need_of(source), &modulus, error)
                         : game_reach(game, need_of(source), most, error);
    game_release(game);
    fold_set(&source->fold, modulus);
    return reached;
}

static uint64_t value_of(const struct query_source *source, struct drawn number)
{
    return drawn_value(&source->draw, &source->fold, source->kernel, number);
}

static uint64_t look_up(const struct query_source *source, const uint64_t *component)
{
    uint64_t value = 0;
    game_peek(source->game, need_of(source), component, &value);
    return value;
}

static bool can_be_drawn(const struct draw *draw, uint64_t value)
{
    uint64_t pick = draw->by_length ? decimal_length(value) : value;
    return pick >= draw->range.low && pick <= draw->range.high;
}

static bool steer(const struct query_source *source, struct random_query *query, bool losing)
{
    const struct sum_rule *rule = source->game->sum_rule;
    if (query->count == 0)
        return losing != rule->judge((struct sum){0}).wins;
    unsigned last = source->game->width - 1;
    uint64_t component[MAX_WIDTH] = {0};
    struct sum others = {0};
    struct random random = query->random;
    for (uint64_t i = 0; i + 1 < query->count; i++) {
        component[last ? i : 0] = value_of(source, draw_number(&source->draw, &random));
        if (last == 0)
            others = sum_add(rule, others, look_up(source, component));
    }

    query->has_last = true;
    uint64_t losing_value = rule->losing_value(sum_add(rule, others, 0), 0);
    if (losing && source->game->class->component_with_value) {
        query->last = (struct drawn){source->game->class->component_with_value(losing_value), 0};
        return can_be_drawn(&source->draw, query->last.value);
    }
    /* One try for several counters, so that all its losing positions stay equally likely. */
    for (int tries = last ? 1 : LAST_NUMBER_TRIES; tries > 0; tries--) {
        query->last = draw_number(&source->draw, &random);
        component[last] = value_of(source, query->last);
        if ((look_up(source, component) == losing_value) == losing)
            return true;
    }
    return false;
}

static bool looks_like_count(const struct query_source *source, struct random_query query)
{
    uint64_t count = query.count;
    struct drawn first = query_next_number(source, &query);
    return count == 1 ||
           (first.ndigits < DECIMAL_MAX_DIGITS && value_of(source, first) == count - 1);
}

bool careful_query(const struct query_source *source, uint64_t index, struct random_query *query)
{
    struct random random = random_branch(source->random, index);
    bool losing = random_in(&random, (struct range){1, BILLION}) <= source->losing_ppb;
    for (uint64_t attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        *query = free_query(source, random_branch(random, attempt));
        bool picky = index == 0 && source->avoid_count && attempt < FIRST_LINE_ATTEMPTS;
        if ((!source->steer || steer(source, query, losing)) &&
            !(picky && looks_like_count(source, *query)))
            return true;
    }
    return false;
}

uint64_t careful_query_max_work(const struct query_source *source)
{
    return source->steer ? MAX_ATTEMPTS * (source->counts.high + LAST_NUMBER_TRIES) : 0;
}
