#include <stdio.h>
#include <stdlib.h>

#include "games/allocate.h"
#include "games/rules/rules_game.h"

/* A search of a few milliseconds needs no formula, and most hunts take about as long. */
enum { FIRST_PAUSE_STEPS = 20000000, FIRST_HUNT_STEPS = 10000000, FAR_VOLUME = 1 << 26 };

/* A stand-in is not the number that it stands for. NULL is numbers of any length. */
static bool check_counters(const uint64_t *counters, size_t count, grundy_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!counters || counters[i] > INT64_MAX)
            return fail(error, GRUNDY_OUT_OF_REACH, "under move lines, numbers must be below 2^63");
    return true;
}

static const struct game_class scratch_class = {&rules_notation,
                                                .offer_options = rules_offer_options};

static void close_scratch(struct rules_game *rules)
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
        close_scratch(rules);
    return hunted;
}

/* Where a table may soon do, a hunt that fails must cost little beside it. */
static bool outruns_search(struct game *game, uint64_t nsteps)
{
    struct rules_game *rules = (struct rules_game *)game;
    const uint64_t allowance = rules->is_far ? 8 * nsteps : larger(nsteps / 32, FIRST_HUNT_STEPS);
    grundy_error unheard; /* the search will meet it too */
    game->pause_nsteps = larger(2 * nsteps, FIRST_PAUSE_STEPS);
    return nsteps >= FIRST_PAUSE_STEPS && !(game->settings.misere && rules->sought == NEED_VALUE) &&
           !hunt_formula(&rules->hunt, rules->sought) &&
           rules_hunt(game, rules->sought, allowance, &unheard) &&
           hunt_formula(&rules->hunt, rules->sought);
}

static bool is_known(const struct game *game, enum need need, const uint64_t *component)
{
    return rules_value(game, formula_for(game, need, game->width), component, &(uint64_t){0});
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

/* Before a component is refused, the hunt gets all that it may. */
static bool extend(struct game *game, enum need need, const uint64_t *component,
                   grundy_error *error)
{
    struct rules_game *rules = (struct rules_game *)game;
    uint64_t volume = 1;
    if (!check_counters(component, game->width, error))
        return false;
    for (unsigned i = 0; i < game->width; i++)
        volume = saturating_multiply(volume, component[i] + 1);
    rules->sought = need;
    rules->is_far = volume > FAR_VOLUME;
    if (is_known(game, need, component) || search_once(rules, component, error))
        return true;
    if (error->status != GRUNDY_OUT_OF_REACH &&
        !(error->status == GRUNDY_BAD_INPUT && rules->is_far))
        return false;
    return rules_hunt(game, need, HUNT_BUDGET, error) &&
           (is_known(game, need, component) || explain_refusal(rules, need, error));
}

static size_t look_up(const struct game *game, enum need need, const uint64_t *counters,
                      size_t count, uint64_t *xors)
{
    const struct formula *formula = formula_for(game, need, game->width);
    for (size_t i = 0; i < count; i++) {
        uint64_t value = 0;
        if (!rules_value(game, formula, counters + i * game->width, &value))
            return i;
        xors[i + 1] = xors[i] ^ value;
    }
    return count;
}

static bool is_misere_sum(const struct game *game, size_t count)
{
    return game->settings.misere && count != game->width;
}

static bool extend_sum(struct game *game, enum need need, const uint64_t *counters, size_t count,
                       grundy_error *error)
{
    bool extended = check_counters(counters, count, error) && check_components(game, count, error);
    if (is_misere_sum(game, count)) {
        ((struct rules_game *)game)->sought = NEED_VALUE;
        return extended && searched_rule.extend(game, need, counters, count, error);
    }
    need = game->settings.misere ? NEED_OUTCOME : count == game->width ? need : NEED_VALUE;
    for (size_t i = 0; extended && i < count; i += game->width)
        extended = extend(game, need, counters + i, error);
    return extended;
}

static bool judge_sum(const struct game *game, enum need need, const uint64_t *counters,
                      size_t count, struct verdict *verdict)
{
    if (is_misere_sum(game, count) || count % game->width)
        return searched_rule.judge(game, need, counters, count, verdict);
    const struct formula *formula =
        formula_for(game, game->settings.misere ? NEED_OUTCOME : need, count);
    struct sum sum = {0};
    for (size_t i = 0; i < count; i += game->width) {
        uint64_t value = 0;
        if (!rules_value(game, formula, counters + i, &value))
            return false;
        sum.total ^= value;
    }
    *verdict = xor_judge(sum);
    return true;
}

/* For misère play. And sum rules fold one number at a time, so it serves several counters too. */
static const struct whole_rule whole_rule = {judge_sum, extend_sum, .each_play = rules_each_play};

static bool find_automaton(struct game *game, enum need need, struct proved_automaton *proved,
                           grundy_error *error)
{
    const struct hunt *hunt = &((struct rules_game *)game)->hunt;
    if (!rules_hunt(game, need, HUNT_BUDGET, error))
        return false;
    const struct formula *formula = hunt_formula(hunt, need);
    if (formula)
        *proved = (struct proved_automaton){formula->claim.automaton, formula->claim.kind,
                                            &formula->measure, NULL};
    else
        proved->reason =
            game->settings.solver == SOLVER_TABLE ? "--solver table seeks none" : hunt->reason;
    return true;
}

static const char *line_at(const struct game *game, size_t index)
{
    const struct rule_list *lines = &((const struct rules_game *)game)->lines;
    return index < count_rules(lines) ? rule_at(lines, index)->line->text : NULL;
}

static bool describe(const struct game *game, struct buffer *text)
{
    size_t count = count_rules(&((const struct rules_game *)game)->lines);
    return buffer_printf(text, "Change one component of %u counter%s as %s %zu move line%s.",
                         game->width, game->width == 1 ? "" : "s",
                         count == 1 ? "the file's" : "one of the file's", count,
                         count == 1 ? " says" : "s says");
}

static uint64_t count_nbytes(const struct game *game)
{
    const struct rules_game *rules = (const struct rules_game *)game;
    return sizeof *rules + rules->captured_nbytes + store_next_nbytes(&game->searched, 0) +
           hunt_nbytes(&rules->hunt) + (rules->scratch ? count_nbytes(rules->scratch) : 0);
}

static void destroy(struct game *game)
{
    struct rules_game *rules = (struct rules_game *)game;
    for (size_t i = 0; i < count_rules(&rules->lines); i++)
        values_free(rule_at(&rules->lines, i)->values, rule_at(&rules->lines, i)->line->ncaptures);
    buffer_free(&rules->lines.list);
    scope_close(&rules->scope);
    hunt_free(&rules->hunt);
    close_scratch(rules);
    program_free(rules->owned);
}

static const struct game_class rules_class = {
    .notation = &rules_notation,
    .look_up = look_up,
    .extend = extend,
    .describe = describe,
    .each_play = rules_each_play,
    .each_option = rules_each_option,
    .offer_options = rules_offer_options,
    .outruns_search = outruns_search,
    .find_period = rules_find_period,
    .find_automaton = find_automaton,
    .line_at = line_at,
    .count_nbytes = count_nbytes,
    .destroy = destroy,
};

struct game *rules_open(struct program *owned, const struct settings *settings, grundy_error *error)
{
    struct rules_game *rules = game_allocate(sizeof *rules, &rules_class, settings, error);
    if (!rules) {
        program_free(owned);
        return NULL;
    }
    rules->owned = owned;
    rules->game.whole_rule = settings->misere ? &whole_rule : NULL;
    return &rules->game;
}

static bool capture(struct rules_game *rules, const struct move_line *line,
                    const struct scope *scope)
{
    struct value *values = calloc(line->ncaptures + 1, sizeof *values);
    bool copied = values;
    for (unsigned i = 0; copied && i < line->ncaptures; i++)
        copied = value_copy(&values[i], &scope->values[line->captures[i]]);
    struct rule rule = {line, values};
    if (copied && buffer_append(&rules->lines.list, &rule, sizeof rule))
        return true;
    values_free(values, line->ncaptures);
    return fail_memory(scope->error);
}

bool rules_add_line(struct game *game, const struct statement *line, const struct scope *scope)
{
    struct rules_game *rules = (struct rules_game *)game;
    const struct move_line *move = &line->move;
    if (count_rules(&rules->lines) > 0 && move->width != game->width)
        return fail_in(scope, line->place,
                       "this move has %u counter%s on its left, but the game's first has %u; give "
                       "them all the same number",
                       move->width, move->width == 1 ? "" : "s", game->width);
    rules->captured_nbytes += sizeof(struct rule) + sizeof(struct value);
    for (unsigned i = 0; i < move->ncaptures; i++)
        rules->captured_nbytes +=
            sizeof(struct value) + scope->values[move->captures[i]].array.count * sizeof(int64_t);
    if (rules->captured_nbytes > game->settings.max_memory_nbytes)
        return fail_in(scope, line->place, "the moves take too much memory; %s",
                       bound_advice(BOUND_BY_MEMORY));
    if (count_rules(&rules->lines) == 0) {
        game->width = rules->lines.width = move->width;
        game->columns = move->counters;
        game->whole_rule = game->width > 1 ? &whole_rule : game->whole_rule;
    }
    rules->lines.program = scope->program;
    rules->lines.max_results = (unsigned)larger(rules->lines.max_results, move->nresults);
    return capture(rules, move, scope);
}
