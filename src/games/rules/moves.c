/* Lists the moves of move lines. */
#include "games/position.h"
#include "games/rules/recognise/winners.h"
#include "games/rules/rules_game.h"

enum { OPTION_STEPS = 300 /* to put one through a formula */, MAX_ORDERED = 8 };

struct scope *rules_scope(struct game *game, const struct option_taker *taker, struct meter *meter,
                          grundy_error *error)
{
    struct rules_game *rules = (struct rules_game *)game;
    struct scope *scope = &rules->scope;
    if (rules->lines.program && !scope->program &&
        !scope_open(scope, rules->lines.program, meter, error))
        return NULL;
    scope->meter = meter;
    scope->error = error;
    scope->taker = taker;
    return scope;
}

bool rules_offer_options(struct game *game, const uint64_t *component,
                         const struct option_taker *taker, struct meter *meter, grundy_error *error)
{
    struct rules_game *rules = (struct rules_game *)game;
    struct scope *scope = rules_scope(game, taker, meter, error);
    if (!scope)
        return false;
    if (game->class->has_arrays)
        return packer_run(&rules->packer, &rules->lines, scope, component);
    for (size_t i = 0; i < count_rules(&rules->lines); i++)
        if (!rule_run(rule_at(&rules->lines, i), scope, component))
            return false;
    return true;
}

struct showing {
    const struct game *game;
    const struct formula *formula; /* that gives values, if any does */
    struct play_visitor visitor;
    struct play play;
    bool has_target;
    uint64_t target; /* the only value to show */
    struct goal goal;
    bool has_builtin; /* that may know the position's components */
    bool has_goal;    /* it knows this one, and says which options win in place of the target */
    struct hash_table shown;
    struct buffer key;
    struct meter meter;
    struct option_taker taker;
    struct scope scope;
    struct packer packer;
    bool is_stopped;
};

/* Moves that leave the same components, in any order, have one key. */
static bool make_key(const struct game *game, const uint64_t *counters, size_t count,
                     struct buffer *key)
{
    return search_key(game, counters, count, NULL, key);
}

/* Of what a move leaves. In misère play, nothing at all is a win. */
static bool value_of_option(const struct game *game, const struct formula *formula,
                            const uint64_t *counters, size_t count, uint64_t *sum)
{
    *sum = game->settings.misere && count == 0;
    for (size_t i = 0; i < count; i += game->width) {
        uint64_t value = 0;
        if (!rules_value(game, formula, counters + i, &value) &&
            !(count == game->width && searched_outcome(game, counters, count, &value)))
            return false;
        *sum ^= value;
    }
    return true;
}

static bool show_option(void *context, const uint64_t *counters, size_t count)
{
    struct showing *showing = context;
    uint64_t value = 0;
    if (!meter_spend(&showing->meter, showing->formula ? OPTION_STEPS : 1, showing->scope.error))
        return false;
    const bool filters = showing->has_target && !showing->has_goal;
    if (filters && !value_of_option(showing->game, showing->formula, counters, count, &value))
        return showing->formula ? fail(showing->scope.error, GRUNDY_OUT_OF_REACH,
                                       "a move leaves a value of 2^64 or more")
                                : fail_unsearched_play(showing->scope.error);
    if (filters && value != showing->target)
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

/* The search has paid for the listings of what it has solved in full, so only others have a budget.
 */
static bool showing_open(struct showing *showing, grundy_error *error)
{
    const struct program *program = ((const struct rules_game *)showing->game)->lines.program;
    showing->meter = meter_of(
        &showing->game->settings,
        showing->formula || showing->has_builtin || showing->game->has_first_wins ? DEFAULT_BUDGET
                                                                                  : NO_BUDGET,
        "this position has too many moves to go through them; --max-heap lifts that limit");
    showing->meter.may_stop_early = showing->game->has_first_wins;
    showing->taker = (struct option_taker){show_option, .context = showing};
    const bool opened = !program || scope_open(&showing->scope, program, &showing->meter, error);
    showing->scope.taker = &showing->taker;
    return opened;
}

static bool showing_close(struct showing *showing, bool has_ended)
{
    hash_table_free(&showing->shown);
    buffer_free(&showing->key);
    scope_close(&showing->scope);
    packer_free(&showing->packer);
    goal_close(&showing->goal);
    return has_ended || showing->is_stopped;
}

static bool show_line(struct showing *showing, size_t line)
{
    const struct rules_game *rules = (const struct rules_game *)showing->game;
    const uint64_t *component = showing->play.before;
    if (showing->has_goal)
        return show_winners(&showing->goal, rule_at(&rules->lines, line), &showing->scope);
    if (showing->formula && formula_has_moves(showing->formula, line))
        return formula_each_option(showing->formula, line, component, showing->target,
                                   &showing->taker, &showing->meter, showing->scope.error);
    return rule_run(rule_at(&rules->lines, line), &showing->scope, component);
}

static bool show_component(struct showing *showing)
{
    const struct rule_list *lines = &((const struct rules_game *)showing->game)->lines;
    bool goes_on = true;
    hash_table_free(&showing->shown);
    if (showing->game->class->has_arrays)
        return packer_run(&showing->packer, lines, &showing->scope, showing->play.before);
    for (size_t line = 0; goes_on && line < count_rules(lines); line++)
        goes_on = show_line(showing, line);
    return goes_on;
}

static struct showing showing_for(const struct game *game, const struct position *position,
                                  struct play_visitor visitor)
{
    const enum need need = game->settings.misere ? NEED_OUTCOME : position->need;
    struct showing showing = {game, formula_for(game, need, position->count), visitor,
                              .has_target = true};
    showing.has_builtin =
        goal_open(&showing.goal, &((const struct rules_game *)game)->builtin, position);
    return showing;
}

/* Misère play keeps whole positions, unless one component never becomes two. */
static bool is_searched_whole(const struct showing *showing, const struct position *position)
{
    return showing->game->settings.misere && !showing->has_builtin &&
           !(position->count == showing->game->width && showing->formula);
}

/* Finds what a component must get, for the position to be a loss. False if it surely cannot. */
static bool aim(struct showing *showing, const struct position *position, size_t index)
{
    const struct game *game = showing->game;
    const uint64_t *component = position->numbers + index * game->width;
    uint64_t own = position->verdict.value;
    if (position->count > game->width && !game->settings.misere)
        rules_peek(game, NEED_VALUE, component, &own);
    showing->play = (struct play){index, .before = component};
    showing->target = position->verdict.value ^ own;
    showing->has_goal =
        showing->has_builtin && goal_aim(&showing->goal, component, showing->target);
    if (showing->has_builtin || game->has_first_wins)
        meter_restart(&showing->meter);
    return !showing->has_goal || goal_has_move(&showing->goal);
}

static bool is_short(const struct showing *showing)
{
    return range_holds_all((struct range){0, INT64_MAX}, showing->play.before,
                           showing->game->width);
}

bool rules_each_play(const struct game *game, const struct position *position,
                     struct play_visitor visitor, grundy_error *error)
{
    struct showing showing = showing_for(game, position, visitor);
    if (is_searched_whole(&showing, position))
        return showing_close(&showing, searched_rule.each_play(game, position, visitor, error));
    bool goes_on = showing_open(&showing, error);
    for (size_t i = 0; goes_on && i < position->count / game->width; i++)
        goes_on = !aim(&showing, position, i) ||
                  (is_short(&showing) ? show_component(&showing) : fail_long_move(error));
    return showing_close(&showing, goes_on);
}

bool rules_each_option(const struct game *game, const uint64_t *component, size_t count,
                       struct play_visitor visitor, grundy_error *error)
{
    (void)count;
    struct showing showing = {game, .visitor = visitor, .play.before = component};
    return showing_close(&showing, showing_open(&showing, error) && show_component(&showing));
}

struct named_move {
    const struct game *game;
    size_t component;
    struct buffer key, other;
    bool is_right;
};

static bool match_named(void *context, const struct play *play)
{
    struct named_move *named = context;
    named->is_right = play->component == named->component &&
                      play->nafter == buffer_count(&named->key) &&
                      make_key(named->game, play->after, play->nafter, &named->other) &&
                      !memcmp(named->other.bytes, named->key.bytes, named->key.nbytes);
    return !named->is_right && play->component <= named->component;
}

/* Tries each order of the components from `first` on. */
static bool allows_any_order(const struct formula *formula, size_t line, const uint64_t *component,
                             uint64_t *after, size_t first, size_t count)
{
    const unsigned width = formula->width;
    bool allows = first == count && formula_allows(formula, line, component, after);
    for (size_t other = first; !allows && other < count; other += width) {
        for (int twice = 0; twice < 2; twice++) {
            for (unsigned i = 0; i < width; i++) {
                const uint64_t counter = after[first + i];
                after[first + i] = after[other + i];
                after[other + i] = counter;
            }
            allows = allows || (twice == 0 && allows_any_order(formula, line, component, after,
                                                               first + width, count));
        }
    }
    return allows;
}

/* Only the named component's options are looked at, and under a formula not even those. */
static bool is_named_by_some_line(struct showing *showing, struct named_move *named,
                                  uint64_t *after)
{
    const struct rule_list *lines = &((const struct rules_game *)showing->game)->lines;
    const size_t count = buffer_count(&named->key);
    for (size_t line = 0; !named->is_right && line < count_rules(lines); line++) {
        if (!rule_at(lines, line)->line->list && rule_at(lines, line)->line->nresults != count)
            continue;
        if (showing->formula && showing->formula->moves[line].legal &&
            count <= MAX_ORDERED * lines->width)
            named->is_right =
                allows_any_order(showing->formula, line, showing->play.before, after, 0, count);
        else
            show_line(showing, line);
    }
    return named->is_right;
}

static bool is_on_target(struct showing *showing, struct play play)
{
    uint64_t value = 0;
    if (showing->has_goal)
        return is_short(showing) && goal_is_met(&showing->goal, play.after, play.nafter);
    return value_of_option(showing->game, showing->formula, play.after, play.nafter, &value) &&
           value == showing->target;
}

bool rules_play_wins(const struct game *game, const struct position *position, struct play play,
                     uint64_t *after)
{
    struct named_move named = {game, .component = play.component};
    const struct play_visitor visitor = {match_named, &named, .wants_repeats = true};
    grundy_error unheard; /* our own move was found in the same way just before */
    struct showing showing = showing_for(game, position, visitor);
    showing.goal.only = &play;
    const bool is_ready =
        make_key(game, play.after, play.nafter, &named.key) && showing_open(&showing, &unheard);
    if (is_ready && (game->class->has_arrays || is_searched_whole(&showing, position)))
        searched_rule.each_play(game, position, visitor, &unheard);
    else if (is_ready && aim(&showing, position, play.component) && is_on_target(&showing, play))
        is_named_by_some_line(&showing, &named, after);
    showing_close(&showing, true);
    buffer_free(&named.key);
    buffer_free(&named.other);
    return named.is_right;
}
