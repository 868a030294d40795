#include <stdlib.h>

#include "games/allocate.h"
#include "games/rules/rules_game.h"
#include "games/search/searched.h"

/* A stand-in is not the number that it stands for. NULL is numbers of any length. */
static bool check_counters(const uint64_t *counters, size_t count, grundy_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!counters || counters[i] > INT64_MAX)
            return fail(error, GRUNDY_OUT_OF_REACH, "under move lines, numbers must be below 2^63");
    return true;
}

static bool extend_sum(struct game *game, enum need need, const uint64_t *counters, size_t count,
                       grundy_error *error)
{
    return check_counters(counters, count, error) &&
           searched_rule.extend(game, need, counters, count, error);
}

static bool extend(struct game *game, enum need need, const uint64_t *component,
                   grundy_error *error)
{
    return extend_sum(game, need, component, game->width, error);
}

static bool judge_sum(const struct game *game, enum need need, const uint64_t *counters,
                      size_t count, struct verdict *verdict)
{
    return searched_rule.judge(game, need, counters, count, verdict);
}

/* For misère play. And sum rules fold one number at a time, so it serves several counters too. */
static const struct whole_rule whole_rule = {judge_sum, extend_sum, .each_play = rules_each_play};

static bool describe(const struct game *game, struct buffer *text)
{
    size_t count = count_rules((const struct rules_game *)game);
    return buffer_printf(text, "Change one component of %u counter%s as %s %zu move line%s.",
                         game->width, game->width == 1 ? "" : "s",
                         count == 1 ? "the file's" : "one of the file's", count,
                         count == 1 ? " says" : "s says");
}

static void destroy(struct game *game)
{
    struct rules_game *rules = (struct rules_game *)game;
    for (size_t i = 0; i < count_rules(rules); i++)
        values_free(rule_at(rules, i)->values, rule_at(rules, i)->line->ncaptures);
    buffer_free(&rules->list);
    scope_close(&rules->scope);
    program_free(rules->owned);
}

static const struct game_class rules_class = {
    .notation = &rules_notation,
    .look_up = searched_look_up,
    .extend = extend,
    .describe = describe,
    .each_play = rules_each_play,
    .each_option = rules_each_option,
    .offer_options = rules_offer_options,
    .find_period = rules_find_period,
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
    if (copied && buffer_append(&rules->list, &rule, sizeof rule))
        return true;
    values_free(values, line->ncaptures);
    return fail_memory(scope->error);
}

bool rules_add_line(struct game *game, const struct statement *line, const struct scope *scope)
{
    struct rules_game *rules = (struct rules_game *)game;
    const struct move_line *move = &line->move;
    if (count_rules(rules) > 0 && move->width != game->width)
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
    if (count_rules(rules) == 0) {
        game->width = move->width;
        game->columns = move->counters;
        game->whole_rule = game->width > 1 ? &whole_rule : game->whole_rule;
    }
    rules->program = scope->program;
    rules->max_results = (unsigned)larger(rules->max_results, move->nresults);
    return capture(rules, move, scope);
}
