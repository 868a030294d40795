#include <stdlib.h>

#include "games/allocate.h"
#include "games/rules/sliding.h"

static size_t look_up(const struct game *game, enum need need, const uint64_t *counters,
                      size_t count, uint64_t *xors)
{
    const struct game *builtin = game->settings.misere ? NULL : builtin_of(game);
    for (size_t i = 0;; i++) {
        uint64_t value = 0;
        if (builtin)
            i += builtin->class->look_up(builtin, need, counters + i * game->width, count - i,
                                         xors + i);
        if (i == count || !rules_peek(game, need, counters + i * game->width, &value))
            return i;
        xors[i + 1] = xors[i] ^ value;
    }
}

static bool narrow_table(const struct game *game, enum need need, struct narrow_table *table)
{
    const struct game *builtin = game->settings.misere ? NULL : builtin_of(game);
    return builtin && game_narrow_table(builtin, need, table);
}

static bool judge_sum(const struct game *game, enum need need, const uint64_t *counters,
                      size_t count, struct verdict *verdict)
{
    *verdict = (struct verdict){0};
    if (is_misere_sum(game, count) || count % game->width)
        return builtin_judge(game, counters, count, &verdict->wins) ||
               searched_rule.judge(game, need, counters, count, verdict);
    need = game->settings.misere ? NEED_OUTCOME : count == game->width ? need : NEED_VALUE;
    struct sum sum = {0};
    for (size_t i = 0; i < count; i += game->width) {
        uint64_t value = 0;
        if (!rules_peek(game, need, counters + i, &value))
            return false;
        sum.total ^= value;
    }
    *verdict = xor_judge(sum);
    return true;
}

/* For misère play. And sum rules fold one number at a time, so it serves several counters too. */
static const struct whole_rule whole_rule = {judge_sum, rules_extend_sum,
                                             .each_play = rules_each_play, .takes_stand_ins = true,
                                             .is_only_for_sums = true};

/* The quick way for lone components reserves room for their moves, and these have any length. */
static const struct whole_rule rule_of_lists = {
    judge_sum, rules_extend_sum, .each_play = rules_each_play, .takes_stand_ins = true};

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
    const struct rule_list *lines = &((const struct rules_game *)game)->lines;
    const size_t count = count_rules(lines);
    const bool is_inline = count > 0 && lines->program->dialect == DIALECT_INLINE;
    return (game->class->has_arrays ? buffer_printf(text, "Change one array")
                                    : buffer_printf(text, "Change one component of %u counter%s",
                                                    game->width, game->width == 1 ? "" : "s")) &&
           buffer_printf(text, " as %s%s %zu move line%s.", count == 1 ? "" : "one of ",
                         is_inline ? "the" : "the file's", count, count == 1 ? " says" : "s says");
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
    packer_free(&rules->packer);
    hunt_free(&rules->hunt);
    rules_close_scratch(rules);
    game_close(rules->builtin.game);
    program_free(rules->owned);
}

static const struct game_class rules_class = {
    .notation = &rules_notation,
    .look_up = look_up,
    .narrow_table = narrow_table,
    .has_misere_periods = true,
    .extend = rules_extend,
    .warm_up = builtin_warm_up,
    .describe = describe,
    .each_play = rules_each_play,
    .plays_rule = &rules_plays_rule,
    .each_option = rules_each_option,
    .offer_options = rules_offer_options,
    .sliding = &rules_sliding,
    .outruns_search = rules_outrun_search,
    .find_period = rules_find_period,
    .guess_period = rules_guess_period,
    .find_details = builtin_find_details,
    .find_automaton = find_automaton,
    .line_at = line_at,
    .count_nbytes = count_nbytes,
    .destroy = destroy,
};

/* Its first line turns a game into one of these, which are only searched. */
static const struct game_class arrays_class = {
    .notation = &arrays_notation,
    .is_indivisible = true,
    .has_arrays = true,
    .describe = describe,
    .plays_rule = &arrays_plays_rule,
    .each_option = rules_each_option,
    .offer_options = rules_offer_options,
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
    rules->game.pause_nsteps = QUICK_RECOGNITION_STEPS;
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

bool fail_mixed_lines(const struct program *program, struct place place, grundy_error *error)
{
    return fail_in(&(struct scope){program, .error = error}, place,
                   "a game's moves are all on arrays, like s[], or all on counters; this one "
                   "differs from those before it");
}

bool rules_add_line(struct game *game, const struct statement *line, const struct scope *scope)
{
    struct rules_game *rules = (struct rules_game *)game;
    const struct move_line *move = &line->move;
    if (count_rules(&rules->lines) > 0 && move->is_on_arrays != game->class->has_arrays)
        return fail_mixed_lines(scope->program, line->place, scope->error);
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
    if (move->is_on_arrays) {
        game->class = &arrays_class;
        game->whole_rule = &arrays_rule;
    } else if (move->list) {
        game->whole_rule = &rule_of_lists;
    }
    rules->lines.program = scope->program;
    rules->lines.may_split |= move->may_split;
    rules->lines.max_results =
        (unsigned)larger(rules->lines.max_results, move->list ? ANY_LENGTH - 1 : move->nresults);
    return capture(rules, move, scope);
}
