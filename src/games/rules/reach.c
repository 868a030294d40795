/* Brings a position into reach: by the built-in game, by the search, or by a formula. */
#include <stdio.h>

#include "games/allocate.h"
#include "games/rules/rules_game.h"

/* A search of a few milliseconds needs no formula, and most hunts take about as long. */
enum { FIRST_PAUSE_STEPS = 20000000, FIRST_HUNT_STEPS = 10000000, FAR_VOLUME = 1 << 26 };

#define FIRST_WIN_BUDGET (DEFAULT_BUDGET / 8)

static const struct game_class scratch_class = {&rules_notation,
                                                .offer_options = rules_offer_options};

void rules_close_scratch(struct rules_game *rules)
{
    if (rules->scratch)
        scope_close(&((struct rules_game *)rules->scratch)->scope);
    game_close(rules->scratch);
    rules->scratch = NULL;
}

bool rules_hunt(struct game *game, enum need need, uint64_t allowance, grundy_error *error)
{
    struct rules_game *rules = (struct rules_game *)game;
    if (rules->hunt.is_over || game->settings.solver == SOLVER_TABLE ||
        count_rules(&rules->lines) == 0)
        return true;
    if (!rules->scratch) {
        struct rules_game *scratch =
            game_allocate(sizeof *scratch, &scratch_class, &game->settings, error);
        if (!scratch)
            return false;
        scratch->lines = rules->lines;
        scratch->game.width = game->width;
        scratch->game.settings.observer.progress = NULL;
        rules->scratch = &scratch->game;
    }
    const uint64_t nsteps_before = rules->hunt.nsteps;
    const bool hunted = hunt_go_on(&rules->hunt, &rules->lines, rules->scratch, need,
                                   smaller(allowance, HUNT_BUDGET), error);
    game->nsteps += rules->hunt.nsteps - nsteps_before;
    if (rules->hunt.is_over)
        rules_close_scratch(rules);
    return hunted;
}

/* Where a table may soon do, an attempt that fails must cost little beside it. */
bool rules_outrun_search(struct game *game, uint64_t nsteps)
{
    struct rules_game *rules = (struct rules_game *)game;
    const uint64_t allowance = rules->is_far ? 8 * nsteps : larger(nsteps / 32, FIRST_HUNT_STEPS);
    grundy_error unheard; /* the search will meet it too */
    game->pause_nsteps = larger(2 * nsteps, FIRST_PAUSE_STEPS);
    if (!builtin_of(game) &&
        rules_recognise(rules, nsteps < FIRST_PAUSE_STEPS ? QUICK_RECOGNITION_STEPS : allowance,
                        &unheard) &&
        builtin_of(game))
        return true;
    return nsteps >= FIRST_PAUSE_STEPS && !(game->settings.misere && rules->sought == NEED_VALUE) &&
           !hunt_formula(&rules->hunt, rules->sought) &&
           rules_hunt(game, rules->sought, allowance, &unheard) &&
           hunt_formula(&rules->hunt, rules->sought);
}

static bool is_known(const struct game *game, enum need need, const uint64_t *component)
{
    return rules_peek(game, need, component, &(uint64_t){0});
}

static bool explain_refusal(const struct rules_game *rules, enum need need, grundy_error *error)
{
    const size_t nbytes = strlen(error->message);
    const char *reason = rules->game.settings.solver == SOLVER_TABLE ? "--solver table seeks none"
                         : hunt_formula(&rules->hunt, need) ? "its value here is 2^64 or more"
                                                            : rules->hunt.reason;
    if (error->status == GRUNDY_OUT_OF_REACH)
        snprintf(error->message + nbytes, sizeof error->message - nbytes,
                 "; no formula serves, since %s", reason);
    return false;
}

/* Whoever is refused a value asks for the outcome next, and that would be the same search again. */
static bool search_once(struct rules_game *rules, const uint64_t *component, grundy_error *error)
{
    const size_t nbytes = rules->game.width * sizeof *component;
    if (rules->refusal.status == GRUNDY_OUT_OF_REACH &&
        !memcmp(rules->refused, component, nbytes)) {
        *error = rules->refusal;
        return false;
    }
    const bool solved = search_in_budget(&rules->game, component, rules->game.width, error);
    memcpy(rules->refused, component, nbytes);
    rules->refusal.status = GRUNDY_OK;
    if (!solved)
        rules->refusal = *error;
    return solved;
}

static bool is_refusal(const grundy_error *error)
{
    return error->status == GRUNDY_OUT_OF_REACH;
}

static bool fail_long(grundy_error *error)
{
    return fail(
        error, GRUNDY_OUT_OF_REACH,
        "under move lines, numbers must be below 2^63, unless the lines are recognised as a "
        "subtraction, octal or vector game");
}

/* Only the built-in game can tell what a stand-in means. NULL is numbers of any length. */
static bool reach_long(struct rules_game *rules, enum need need, const uint64_t *counters,
                       size_t count, grundy_error *error)
{
    return rules_recognise(rules, FULL_RECOGNITION_STEPS, error) &&
           (rules->builtin.game || fail_long(error)) &&
           (counters ? builtin_reach(rules, need, counters, count, error)
                     : builtin_fold(rules, need, error));
}

/* A vector game takes seconds to give up on a period, and most hunts are over much sooner. */
static bool ask_builtin(struct rules_game *rules, enum need need, const uint64_t *component,
                        grundy_error *error)
{
    struct game *game = &rules->game;
    if (rules->is_far && game->width > 1) {
        struct period period = {0};
        if (!builtin_find_period(rules, need, 0, &period, error) ||
            (!period.proved && !rules_hunt(game, need, HUNT_BUDGET / 4, error)))
            return false;
    }
    return is_known(game, need, component) ||
           builtin_reach(rules, need, component, game->width, error);
}

/* Before a component is refused, each way gets all the work that it may. */
static bool reach(struct rules_game *rules, enum need need, const uint64_t *component,
                  grundy_error *error)
{
    struct game *game = &rules->game;
    const bool was_recognised = builtin_of(game);
    if (was_recognised && ask_builtin(rules, need, component, error))
        return true;
    if (was_recognised && !is_refusal(error))
        return false;
    const bool searched = search_once(rules, component, error);
    if (!searched &&
        !((is_refusal(error) || (error->status == GRUNDY_BAD_INPUT && rules->is_far)) &&
          rules_recognise(rules, FULL_RECOGNITION_STEPS, error)))
        return false;
    if (!was_recognised && builtin_of(game))
        return reach(rules, need, component, error);
    return searched || (rules_hunt(game, need, HUNT_BUDGET, error) &&
                        (is_known(game, need, component) || explain_refusal(rules, need, error)));
}

/* A quick win may stand beside more options than any search for values could go through. */
static bool may_stop_early(const struct rules_game *rules, enum need need)
{
    const struct game *game = &rules->game;
    return (need == NEED_OUTCOME || game->settings.misere) && !rules->lines.may_split &&
           !builtin_of(game) && !hunt_formula(&rules->hunt, NEED_OUTCOME);
}

/* It is the last resort, until it has once served. A refusal keeps the words of the other ways. */
static bool reach_or_stop_early(struct rules_game *rules, enum need need, const uint64_t *component,
                                grundy_error *error)
{
    struct game *game = &rules->game;
    const bool is_first = game->has_first_wins && may_stop_early(rules, need);
    if (!is_first && reach(rules, need, component, error))
        return true;
    if (!is_first && !(is_refusal(error) && may_stop_early(rules, need)))
        return false;
    grundy_error own;
    if (search_outcome(game, QUEST_FIRST_WIN, component, game->width, FIRST_WIN_BUDGET, &own))
        return true;
    if (!is_refusal(&own))
        *error = own;
    return is_first && is_refusal(&own) && reach(rules, need, component, error);
}

static bool has_all_plays(const struct game *game, enum need need, const uint64_t *counters,
                          size_t count, struct verdict *verdict)
{
    (void)need, (void)verdict;
    return !searched_lacks_plays(game, counters, count);
}

static bool reach_plays(struct game *game, enum need need, const uint64_t *counters, size_t count,
                        grundy_error *error)
{
    (void)need;
    return search_outcome(game, QUEST_ALL_WINS, counters, count, DEFAULT_BUDGET, error);
}

const struct whole_rule rules_plays_rule = {.judge = has_all_plays, .extend = reach_plays};

static bool are_short(const uint64_t *counters, size_t count)
{
    return range_holds_all((struct range){0, INT64_MAX}, counters, count);
}

bool rules_extend(struct game *game, enum need need, const uint64_t *component, grundy_error *error)
{
    struct rules_game *rules = (struct rules_game *)game;
    uint64_t volume = 1;
    if (!component || !are_short(component, game->width))
        return reach_long(rules, need, component, game->width, error);
    for (unsigned i = 0; i < game->width; i++)
        volume = saturating_multiply(volume, component[i] + 1);
    rules->sought = need;
    rules->is_far = volume > FAR_VOLUME;
    return is_known(game, need, component) ||
           ((!rules->is_far || rules_recognise(rules, QUICK_RECOGNITION_STEPS, error)) &&
            reach_or_stop_early(rules, need, component, error));
}

/* Only games on heaps have a better way than the search. */
static bool reach_misere_sum(struct rules_game *rules, const uint64_t *counters, size_t count,
                             grundy_error *error)
{
    struct game *game = &rules->game;
    const bool has_heaps = game->width == 1;
    if (!are_short(counters, count))
        return has_heaps ? reach_long(rules, NEED_OUTCOME, counters, count, error)
                         : fail(error, GRUNDY_OUT_OF_REACH,
                                "a misère sum is searched, so its numbers must be below 2^63");
    const bool was_recognised = builtin_of(game);
    if (was_recognised && has_heaps) {
        const bool reached = builtin_reach(rules, NEED_OUTCOME, counters, count, error);
        if (reached || !is_refusal(error))
            return reached;
    }
    rules->sought = NEED_VALUE;
    const bool searched = searched_rule.extend(game, NEED_OUTCOME, counters, count, error);
    if (!searched &&
        !(is_refusal(error) && has_heaps && rules_recognise(rules, FULL_RECOGNITION_STEPS, error)))
        return false;
    return !was_recognised && builtin_of(game) ? reach_misere_sum(rules, counters, count, error)
                                               : searched;
}

bool rules_extend_sum(struct game *game, enum need need, const uint64_t *counters, size_t count,
                      grundy_error *error)
{
    bool extended = check_components(game, count, error);
    if (is_misere_sum(game, count))
        return extended && reach_misere_sum((struct rules_game *)game, counters, count, error);
    need = game->settings.misere ? NEED_OUTCOME : count == game->width ? need : NEED_VALUE;
    for (size_t i = 0; extended && i < count; i += game->width)
        extended = rules_extend(game, need, counters + i, error);
    return extended;
}
