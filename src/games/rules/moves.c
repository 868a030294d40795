/* The moves of move lines: listing them, and writing them down. */
#include <inttypes.h>

#include "games/position.h"
#include "games/rules/rules_game.h"
#include "games/search/searched.h"

static bool run_lines(const struct rules_game *rules, struct scope *scope,
                      const uint64_t *component)
{
    for (size_t i = 0; i < count_rules(rules); i++) {
        const struct rule *rule = rule_at(rules, i);
        scope->values = rule->values;
        for (unsigned j = 0; j < rules->game.width; j++)
            scope->numbers[j] = (int64_t)component[j];
        if (!run_code(scope, rule->line->code))
            return false;
    }
    return true;
}

bool rules_offer_options(struct game *game, const uint64_t *component,
                         const struct option_taker *taker, struct meter *meter, grundy_error *error)
{
    struct rules_game *rules = (struct rules_game *)game;
    struct scope *scope = &rules->scope;
    if (rules->program && !scope->program && !scope_open(scope, rules->program, meter, error))
        return false;
    scope->meter = meter;
    scope->error = error;
    scope->taker = taker;
    return run_lines(rules, scope, component);
}

struct showing {
    const struct game *game;
    struct play_visitor visitor;
    struct play play;
    const uint64_t *target; /* the only value to show, or NULL */
    struct hash_table shown;
    struct buffer key;
    struct scope scope;
    bool is_stopped;
};

/* Moves that leave the same components, in any order, have one key. */
static bool make_key(const struct game *game, const uint64_t *counters, size_t count,
                     struct buffer *key)
{
    return search_key(game, counters, count, NULL, key);
}

static bool show_option(void *context, const uint64_t *counters, size_t count)
{
    struct showing *showing = context;
    uint64_t value = 0;
    if (!meter_spend(showing->scope.meter, 1, showing->scope.error))
        return false;
    if (showing->target &&
        !(searched_add_values(showing->game, counters, count, &value) && value == *showing->target))
        return true;
    if (!showing->visitor.wants_repeats) {
        if (!make_key(showing->game, counters, count, &showing->key))
            return fail_memory(showing->scope.error);
        if (hash_table_find(&showing->shown, buffer_numbers(&showing->key), count))
            return true;
        if (!hash_table_add(&showing->shown, buffer_numbers(&showing->key), count, 0))
            return fail_memory(showing->scope.error);
    }
    struct play play = showing->play;
    play.move.choice = showing->shown.count;
    play.after = counters;
    play.nafter = count;
    showing->is_stopped = !visit_play(showing->visitor, play);
    return !showing->is_stopped;
}

/*
 * With a position's value, it shows only the moves that make that 0. The search has paid for these
 * listings before, so they have no budget.
 */
static bool show_moves(const struct game *game, const uint64_t *numbers, size_t count,
                       const uint64_t *value, struct play_visitor visitor, grundy_error *error)
{
    const struct rules_game *rules = (const struct rules_game *)game;
    uint64_t target = 0;
    struct showing showing = {game, visitor, .target = value ? &target : NULL};
    struct meter meter = search_meter(game, NO_BUDGET);
    const struct option_taker taker = {show_option, .context = &showing};
    bool goes_on = !rules->program || scope_open(&showing.scope, rules->program, &meter, error);
    showing.scope.taker = &taker;
    for (size_t i = 0, index = 0; goes_on && i < count; i += game->width, index++) {
        showing.play = (struct play){index, .before = numbers + i};
        target = value ? *value : 0;
        searched_add_values(game, numbers + i, game->width, &target);
        goes_on = run_lines(rules, &showing.scope, numbers + i);
        hash_table_free(&showing.shown);
    }
    buffer_free(&showing.key);
    scope_close(&showing.scope);
    return goes_on || showing.is_stopped;
}

bool rules_each_play(const struct game *game, const struct position *position,
                     struct play_visitor visitor, grundy_error *error)
{
    if (game->settings.misere)
        return searched_rule.each_play(game, position, visitor, error);
    return show_moves(game, position->numbers, position->count, &position->verdict.value, visitor,
                      error);
}

bool rules_each_option(const struct game *game, const uint64_t *component, size_t count,
                       struct play_visitor visitor, grundy_error *error)
{
    return show_moves(game, component, count, NULL, visitor, error);
}

static void spell(const struct game *game, struct play play, struct spelling *spelling)
{
    (void)game;
    *spelling = (struct spelling){
        {play.component + 1}, .count = 1, .rest = play.after, .nrest = play.nafter};
}

static bool explain(struct play play, struct buffer *text)
{
    bool written = buffer_printf(
        text, play.nafter ? "turn component %zu into" : "remove component %zu", play.component + 1);
    for (size_t i = 0; written && i < play.nafter; i++)
        written = buffer_printf(text, " %" PRIu64, play.after[i]);
    return written;
}

static bool apply(const struct game *game, struct play play, uint64_t *counters)
{
    for (unsigned i = 0; play.nafter <= game->width && i < game->width; i++)
        counters[play.component * game->width + i] = play.nafter ? play.after[i] : 0;
    return play.nafter <= game->width;
}

static size_t max_length(const struct game *game, size_t count)
{
    (void)count;
    return 1 + ((const struct rules_game *)game)->max_results;
}

struct claim {
    const struct game *game;
    size_t component;
    struct buffer key, other;
    bool is_right;
};

static bool match_claim(void *context, const struct play *play)
{
    struct claim *claim = context;
    claim->is_right = play->component == claim->component &&
                      play->nafter == buffer_count(&claim->key) &&
                      make_key(claim->game, play->after, play->nafter, &claim->other) &&
                      !memcmp(claim->other.bytes, claim->key.bytes, claim->key.nbytes);
    return !claim->is_right && play->component <= claim->component;
}

static bool names_win(const struct game *game, const struct position *position, uint64_t *given,
                      size_t ngiven, struct play *play)
{
    *play = (struct play){given[0] - 1, .after = given + 1, .nafter = ngiven - 1};
    struct claim claim = {game, .component = given[0] - 1};
    grundy_error unheard; /* our own move was found in the same way just before */
    if ((ngiven - 1) % game->width == 0 && make_key(game, given + 1, ngiven - 1, &claim.key))
        position_each_play(game, position, (struct play_visitor){match_claim, .context = &claim},
                           &unheard);
    buffer_free(&claim.key);
    buffer_free(&claim.other);
    return claim.is_right;
}

const struct notation rules_notation = {.spell = spell,
                                        .explain = explain,
                                        .apply = apply,
                                        .max_length = max_length,
                                        .names_win = names_win};
