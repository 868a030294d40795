#include "games/custom/moves.h"

#include <inttypes.h>
#include <stdlib.h>

#include "games/custom/state.h"
#include "games/position.h"
#include "games/search/search.h"

struct showing {
    const struct game *game;
    struct play_visitor visitor;
    struct play play;
    const uint64_t *target; /* the only value to show, or NULL */
    struct sparse_table shown;
    struct buffer key;
    struct lister lister;
};

/* Moves that leave the same components, in any order, have one key. */
static bool make_key(const struct game *game, const uint64_t *counters, size_t count,
                     struct buffer *key)
{
    return search_key(game, counters, count, NULL, key);
}

static bool show_if_new(struct showing *showing)
{
    struct play *play = &showing->play;
    bool has_key = make_key(showing->game, play->after, play->nafter, &showing->key);
    const uint64_t *key = buffer_numbers(&showing->key);
    if (showing->visitor.wants_repeats)
        return visit_play(showing->visitor, *play);
    if (has_key && sparse_table_find(&showing->shown, key, play->nafter))
        return true;
    if (!has_key || !sparse_table_add(&showing->shown, key, play->nafter, 0)) {
        showing->lister.failed = true;
        return fail_memory(showing->lister.scope.error);
    }
    play->move.choice++;
    return visit_play(showing->visitor, *play);
}

static bool show_options(void *context, const struct options *options)
{
    struct showing *showing = context;
    uint64_t counters[MAX_MOVE_NUMBERS];
    bool goes_on = true;
    showing->play.after = counters;
    showing->play.nafter = options->ncolumns;
    for (uint64_t lane = 0; goes_on && lane < options->count; lane++) {
        uint64_t value = 0;
        if (++showing->lister.scope.nsteps > showing->lister.max_steps)
            goes_on = !(showing->lister.failed = showing->lister.is_over_budget = true);
        else if (option_at(options, lane, counters) &&
                 (!showing->target ||
                  (add_known_values(showing->game, counters, options->ncolumns, &value) &&
                   value == *showing->target)))
            goes_on = show_if_new(showing);
    }
    showing->play.after = NULL;
    return goes_on;
}

/* With a position's value, it shows only the moves that make that 0. */
static bool show_moves(const struct game *game, const uint64_t *numbers, size_t count,
                       const uint64_t *value, struct play_visitor visitor, grundy_error *error)
{
    uint64_t target = 0;
    struct showing showing = {game, visitor, .target = value ? &target : NULL};
    struct lister *lister = &showing.lister;
    lister->scope.error = error;
    lister->max_steps = saturating_multiply(step_budget(&game->settings), value ? UINT32_MAX : 1);
    lister->take = show_options;
    lister->context = &showing;
    bool goes_on = true;
    for (size_t i = 0, index = 0; goes_on && i < count; i += game->width, index++) {
        showing.play = (struct play){index, .before = numbers + i};
        target = value ? *value : 0;
        add_known_values(game, numbers + i, game->width, &target);
        goes_on = list_options(lister, &((const struct custom *)game)->rules, numbers + i);
        sparse_table_free(&showing.shown);
    }
    buffer_free(&showing.key);
    lister_free(lister);
    return !lister->failed || (lister->is_over_budget && fail_to_search(BOUND_BY_HEAP, error));
}

bool custom_each_play(const struct game *game, const struct position *position,
                      struct play_visitor visitor, grundy_error *error)
{
    return show_moves(game, position->numbers, position->count, &position->verdict.value, visitor,
                      error);
}

bool custom_each_option(const struct game *game, const uint64_t *component, size_t count,
                        struct play_visitor visitor, grundy_error *error)
{
    return check_counters(component, count, error) &&
           show_moves(game, component, count, NULL, visitor, error);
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
    return 1 + ((const struct custom *)game)->rules.max_results;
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

const struct notation custom_notation = {.spell = spell,
                                         .explain = explain,
                                         .apply = apply,
                                         .max_length = max_length,
                                         .names_win = names_win};
