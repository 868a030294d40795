/*
 * A query is steered to its outcome by drawing its last number again and again, and now and then
 * the whole query. Nim's losing positions are too rare for that, so its last heap is computed.
 */
#include "gen/random_query.h"

#include "games/nim/nim.h"

enum { MAX_ATTEMPTS = 4096, LAST_NUMBER_TRIES = 32, FIRST_LINE_ATTEMPTS = 64 };

static enum need need_of(const struct sketcher *sketcher)
{
    bool lone = sketcher->counts.high <= sketcher->game->width;
    return lone ? NEED_OUTCOME : NEED_VALUE;
}

bool sketcher_prepare(struct sketcher *sketcher, grundy_error *error)
{
    const struct draw *draw = &sketcher->draw;
    struct game *game = sketcher->game;
    bool large = draw->by_length && draw->range.high >= DECIMAL_MAX_DIGITS;
    if (draw->labels || !(sketcher->steer || game_is_nim(game)))
        return true;

    uint64_t most =
        draw->by_length && !large ? powers_of_ten[draw->range.high] - 1 : draw->range.high;
    uint32_t modulus = 0;
    game_hold(game);
    bool reached = large ? game_modulus(game, need_of(sketcher), &modulus, error)
                         : game_reach(game, need_of(sketcher), most, error);
    game_release(game);
    fold_set(&sketcher->fold, modulus);
    sketcher->kernel = kernel_for(game->settings.isa);
    return reached;
}

static uint64_t value_of(const struct sketcher *sketcher, struct drawn number)
{
    return drawn_value(&sketcher->draw, &sketcher->fold, &sketcher->kernel, number);
}

static uint64_t look_up(const struct sketcher *sketcher, const uint64_t *component)
{
    uint64_t value = 0;
    game_peek(sketcher->game, need_of(sketcher), component, &value);
    return value;
}

static bool can_be_drawn(const struct draw *draw, uint64_t value)
{
    uint64_t pick = draw->by_length ? decimal_length(value) : value;
    return pick >= draw->range.low && pick <= draw->range.high;
}

static bool steer(const struct sketcher *sketcher, struct sketch *sketch, bool losing)
{
    if (sketch->count == 0)
        return losing;
    unsigned last = sketcher->game->width - 1;
    uint64_t component[MAX_WIDTH] = {0};
    uint64_t others = 0;
    struct random random = sketch->random;
    for (uint64_t i = 0; i + 1 < sketch->count; i++) {
        component[last ? i : 0] = value_of(sketcher, draw_number(&sketcher->draw, &random));
        if (last == 0)
            others ^= look_up(sketcher, component);
    }

    sketch->has_last = true;
    if (losing && game_is_nim(sketcher->game)) {
        sketch->last = (struct drawn){others, 0};
        return can_be_drawn(&sketcher->draw, others);
    }
    /* One try for a vector, so that all its losing positions stay equally likely. */
    for (int tries = last ? 1 : LAST_NUMBER_TRIES; tries > 0; tries--) {
        sketch->last = draw_number(&sketcher->draw, &random);
        component[last] = value_of(sketcher, sketch->last);
        if ((look_up(sketcher, component) == others) == losing)
            return true;
    }
    return false;
}

static bool looks_like_count(const struct sketcher *sketcher, struct sketch sketch)
{
    uint64_t count = sketch.count;
    struct drawn first = sketch_next(sketcher, &sketch);
    return count == 1 ||
           (first.ndigits < DECIMAL_MAX_DIGITS && value_of(sketcher, first) == count - 1);
}

bool sketch_with_care(const struct sketcher *sketcher, uint64_t index, struct sketch *sketch)
{
    struct random random = random_branch(sketcher->random, index);
    bool losing = random_in(&random, (struct range){1, BILLION}) <= sketcher->losing_ppb;
    for (uint64_t attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        *sketch = sketch_freely(sketcher, random_branch(random, attempt));
        bool picky = index == 0 && sketcher->avoid_count && attempt < FIRST_LINE_ATTEMPTS;
        if ((!sketcher->steer || steer(sketcher, sketch, losing)) &&
            !(picky && looks_like_count(sketcher, *sketch)))
            return true;
    }
    return false;
}
