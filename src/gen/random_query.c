/*
 * A query is steered to its outcome by drawing its last number again and again, and now and then
 * the whole query. Where values are as large as the numbers, losses are too rare for that, and the
 * game gives the last number. Where no one number decides, the query is built: a win is turned into
 * a loss by making its winning move. Under move lines with a formula, that gives the last
 * component.
 */
#include "gen/random_query.h"

#include <stdlib.h>

#include "games/position.h"
#include "gen/pick.h"
#include "kernels/kernel.h"

enum { MAX_ATTEMPTS = 4096, LAST_NUMBER_TRIES = 32, FIRST_LINE_ATTEMPTS = 64 };
enum { MAX_BUILT_NDIGITS = 18, MAX_BUILT_NUMBERS = 1 << 24 };

/* For numbers below 2^64. */
static struct range drawn_values(const struct draw *draw)
{
    if (!draw->by_length)
        return draw->range;
    return (struct range){draw->range.low > 1 ? powers_of_ten[draw->range.low - 1] : 0,
                          powers_of_ten[draw->range.high] - 1};
}

static enum need need_of(const struct query_source *source)
{
    bool lone = source->counts.high <= 1;
    return lone ? game_lone_need(source->game, NEED_OUTCOME) : NEED_VALUE;
}

static bool check_whole_draw(const struct query_source *source, grundy_error *error)
{
    const struct draw *draw = &source->draw;
    const struct game_class *class = source->game->class;
    if (!draw->labels && draw->range.high > (draw->by_length ? MAX_BUILT_NDIGITS : INT64_MAX))
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "these positions need numbers below 2^63; lower --values, or --digits to %d",
                    MAX_BUILT_NDIGITS);
    if (source->builds && source->counts.high * source->game->width > MAX_BUILT_NUMBERS)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "such a position can have at most %d numbers; lower --heaps",
                    MAX_BUILT_NUMBERS);
    struct range values = drawn_values(draw);
    values.low = larger(values.low, class->least_number);
    return !class->has_distinct_numbers ||
           (values.low <= values.high && source->counts.high <= values.high - values.low + 1) ||
           fail(error, GRUNDY_BAD_ARGUMENT,
                "a position's numbers must all differ, and start from %d; widen --values, or lower "
                "--heaps",
                (int)class->least_number);
}

static bool find_formula(struct query_source *source, grundy_error *error)
{
    game_hold(source->game);
    const bool hunted = game_automaton(source->game, need_of(source), &source->formula, error);
    game_release(source->game);
    return hunted;
}

static bool may_pick(const struct query_source *source)
{
    const struct draw *draw = &source->draw;
    return source->steer && source->losing_ppb > 0 && source->game->class->find_automaton &&
           draw->range.high <= (draw->by_length ? MAX_BUILT_NDIGITS : INT64_MAX);
}

/* If the largest component is refused, so will be some query, or else none needs a formula. */
static bool prepare_picking(struct query_source *source, grundy_error *error)
{
    if (!may_pick(source))
        return true;
    uint64_t corner[MAX_WIDTH];
    for (size_t i = 0; i < MAX_WIDTH; i++)
        corner[i] = drawn_values(&source->draw).high;
    game_hold(source->game);
    const bool picks = is_beyond_search(source->game, corner) &&
                       game_reach(source->game, need_of(source), *corner, &(grundy_error){0}) &&
                       is_beyond_search(source->game, corner);
    game_release(source->game);
    return !picks || find_formula(source, error);
}

bool query_source_prepare(struct query_source *source, grundy_error *error)
{
    const struct draw *draw = &source->draw;
    struct game *game = source->game;
    bool large = draw->by_length && draw->range.high >= DECIMAL_MAX_DIGITS;
    source->kernel = kernel_for(game->settings.isa);
    /* Numbers too long to build with can still be folded, where one component decides. */
    bool is_whole =
        game->whole_rule && !(large && source->steer && game->whole_rule->is_only_for_sums &&
                              source->counts.low == 1 && source->counts.high == 1);
    bool is_tangled = is_whole || (game->class->is_formula && !game->class->component_with_value);
    source->builds = game->class->has_distinct_numbers || (source->steer && is_tangled);
    if ((source->builds || game->class->is_formula) && !check_whole_draw(source, error))
        return false;
    if (source->builds || is_whole)
        return prepare_picking(source, error);
    /* A game without tables is asked in any case, since that costs nothing. */
    if (draw->labels || !(source->steer || game->class->component_with_value))
        return true;

    uint64_t most =
        draw->by_length && !large ? powers_of_ten[draw->range.high] - 1 : draw->range.high;
    uint64_t modulus = 0;
    game_hold(game);
    bool reached = large ? game_modulus(game, need_of(source), &modulus, error)
                         : game_reach(game, need_of(source), most, error);
    game_release(game);
    fold_set(&source->fold, modulus);
    return reached && prepare_picking(source, error);
}

static uint64_t value_of(const struct query_source *source, struct drawn number)
{
    return drawn_value(&source->draw, &source->fold, source->kernel, number);
}

/* A search for the largest component need not have met the others. */
static bool is_searched(const struct query_source *source)
{
    return source->game->class->offer_options;
}

/* After a failure, which the workshop's error tells of, values mean nothing. */
static uint64_t look_up(const struct query_source *source, const uint64_t *component,
                        struct workshop *workshop)
{
    uint64_t value = 0;
    if (!game_peek(source->game, need_of(source), component, &value) && is_searched(source) &&
        !workshop->failed)
        workshop->failed =
            !game_value(source->game, need_of(source), component, &value, &workshop->error);
    return value;
}

static bool pick(const struct query_source *source, uint64_t value, uint64_t *component,
                 struct workshop *workshop)
{
    struct range ranges[MAX_WIDTH];
    bool is_picked = false;
    for (size_t i = 0; i < MAX_WIDTH; i++)
        ranges[i] = drawn_values(&source->draw);
    workshop->failed = workshop->failed ||
                       !pick_component(&source->formula, source->game->width, ranges, value,
                                       component, &is_picked, &workshop->error) ||
                       (!is_picked && source->counts.low == 1 && source->counts.high == 1 &&
                        !fail(&workshop->error, GRUNDY_BAD_ARGUMENT,
                              "these ranges hold no lost position, which --losing asks for; "
                              "widen --values, --digits or --heaps"));
    return is_picked;
}

static bool can_be_drawn(const struct draw *draw, uint64_t value)
{
    if (draw->labels)
        return bsearch(&value, draw->labels, draw->range.high + 1, sizeof value, compare_numbers);
    uint64_t pick = draw->by_length ? decimal_length(value) : value;
    return pick >= draw->range.low && pick <= draw->range.high;
}

static bool steer(const struct query_source *source, struct random_query *query, bool losing,
                  struct workshop *workshop)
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
            others = sum_add(rule, others, look_up(source, component, workshop));
    }

    query->has_last = true;
    uint64_t losing_value = rule->losing_value(sum_add(rule, others, 0), 0);
    if (losing && source->game->class->component_with_value) {
        query->last = (struct drawn){source->game->class->component_with_value(losing_value), 0};
        return can_be_drawn(&source->draw, query->last.value);
    }
    if (losing && source->formula.automaton) {
        *component = value_of(source, draw_number(&source->draw, &random));
        const bool is_picked = pick(source, losing_value, component, workshop);
        query->last = (struct drawn){*component, 0};
        return is_picked;
    }
    /* One try for several counters, so that all its losing positions stay equally likely. */
    for (int tries = last ? 1 : LAST_NUMBER_TRIES; tries > 0; tries--) {
        query->last = draw_number(&source->draw, &random);
        component[last] = value_of(source, query->last);
        if ((look_up(source, component, workshop) == losing_value) == losing)
            return true;
    }
    return false;
}

static bool steer_held(const struct query_source *source, struct random_query *query, bool losing,
                       struct workshop *workshop)
{
    if (!is_searched(source))
        return steer(source, query, losing, workshop);
    game_hold(source->game);
    const bool has_outcome = steer(source, query, losing, workshop);
    game_release(source->game);
    return has_outcome;
}

static bool draw_distinct(const struct query_source *source, struct random_query query,
                          uint64_t *numbers)
{
    struct range values = drawn_values(&source->draw);
    values.low = larger(values.low, source->game->class->least_number);
    return random_distinct(&query.random, values, query.count, numbers);
}

struct turn {
    const struct game *game;
    uint64_t *numbers;
    bool is_made;
};

static bool make_play(void *context, const struct play *play)
{
    struct turn *turn = context;
    turn->is_made = turn->game->class->notation->apply(turn->game, *play, turn->numbers);
    return false;
}

/* Sets *has_outcome, unless it fails. */
static bool steer_built(const struct query_source *source, uint64_t *numbers, size_t count,
                        bool losing, bool *has_outcome, struct workshop *workshop)
{
    grundy_error *error = &workshop->error;
    const bool picks = losing && source->formula.automaton && count > 0;
    struct position position;
    struct turn turn = {source->game, numbers, false};
    game_hold(source->game);
    bool judged = position_evaluate(source->game, numbers, count, NEED_OUTCOME, &position, error) &&
                  (!losing || picks ||
                   position_best_play(source->game, &position,
                                      (struct play_visitor){make_play, .context = &turn}, error));
    if (judged && picks && position.verdict.wins) {
        uint64_t *last = numbers + count - source->game->width;
        turn.is_made = pick(source, losing_value_of(source->game, &position, last), last, workshop);
    }
    game_release(source->game);
    if (!judged)
        return false;
    bool loses = turn.is_made || (!position.verdict.wins && !position.verdict.draws);
    *has_outcome = loses == losing;
    for (size_t i = 0; i < count; i++)
        *has_outcome &= can_be_drawn(&source->draw, numbers[i]);
    return true;
}

static bool build(const struct query_source *source, struct random_query *query, bool losing,
                  bool *has_outcome, struct workshop *workshop)
{
    uint64_t *numbers = buffer_reserve(&workshop->numbers, query->count * sizeof *numbers);
    bool is_distinct = source->game->class->has_distinct_numbers;
    if (!numbers || (is_distinct && !draw_distinct(source, *query, numbers)))
        return fail_memory(&workshop->error);
    for (size_t i = 0; !is_distinct && i < query->count; i++)
        numbers[i] = value_of(source, draw_number(&source->draw, &query->random));
    query->built = numbers;
    return !source->steer ||
           steer_built(source, numbers, query->count, losing, has_outcome, workshop);
}

static bool looks_like_count(const struct query_source *source, struct random_query query)
{
    uint64_t count = query.count;
    struct drawn first = query_next_number(source, &query);
    return count == 1 ||
           (first.ndigits < DECIMAL_MAX_DIGITS && value_of(source, first) == count - 1);
}

bool careful_query(const struct query_source *source, uint64_t index, struct random_query *query,
                   struct workshop *workshop)
{
    struct random random = random_branch(source->random, index);
    bool losing = random_in(&random, (struct range){1, BILLION}) <= source->losing_ppb;
    workshop->failed = false;
    for (uint64_t attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        *query = free_query(source, random_branch(random, attempt));
        bool picky = index == 0 && source->avoid_count && attempt < FIRST_LINE_ATTEMPTS;
        bool has_outcome =
            source->builds || !source->steer || steer_held(source, query, losing, workshop);
        if ((source->builds && !build(source, query, losing, &has_outcome, workshop)) ||
            workshop->failed)
            return false;
        if (has_outcome && !(picky && looks_like_count(source, *query)))
            return true;
    }
    struct query_source picker = *source;
    if (losing && !source->formula.automaton && may_pick(source) &&
        !find_formula(&picker, &workshop->error))
        return false;
    if (picker.formula.automaton != source->formula.automaton)
        return careful_query(&picker, index, query, workshop);
    return fail(&workshop->error, GRUNDY_BAD_ARGUMENT,
                "these ranges seem to hold no position with the outcome that --losing asks for; "
                "widen --values, --digits or --heaps");
}

uint64_t careful_query_max_work(const struct query_source *source)
{
    return source->steer ? MAX_ATTEMPTS * (source->counts.high + LAST_NUMBER_TRIES) : 0;
}
