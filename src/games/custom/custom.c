#include "games/custom/custom.h"

#include <stdlib.h>

#include "games/allocate.h"
#include "games/custom/moves.h"
#include "games/custom/pattern.h"
#include "games/custom/state.h"

static size_t look_up(const struct game *game, enum need need, const uint64_t *counters,
                      size_t count, uint64_t *xors)
{
    (void)need;
    for (size_t i = 0; i < count; i++) {
        xors[i + 1] = xors[i];
        if (!add_known_values(game, counters + i * game->width, game->width, &xors[i + 1]))
            return i;
    }
    return count;
}

static bool extend(struct game *game, enum need need, const uint64_t *component,
                   grundy_error *error)
{
    (void)need;
    struct custom *custom = (struct custom *)game;
    custom->searcher.lister.scope.nsteps = 0;
    return check_counters(component, game->width, error) &&
           searcher_run(&custom->searcher, &custom->rules, component, &game->settings, error);
}

static bool judge_sum(const struct game *game, enum need need, const uint64_t *counters,
                      size_t count, struct verdict *verdict)
{
    (void)need;
    struct sum sum = {0};
    bool is_known = count % game->width == 0 && add_known_values(game, counters, count, &sum.total);
    *verdict = xor_judge(sum);
    return is_known;
}

static bool extend_sum(struct game *game, enum need need, const uint64_t *counters, size_t count,
                       grundy_error *error)
{
    bool extended = check_components(game, count, error);
    for (size_t i = 0; extended && i < count; i += game->width)
        extended = extend(game, need, counters + i, error);
    return extended;
}

/* Sum rules fold one number at a time, so components of several are judged together. */
static const struct whole_rule wide_rule = {judge_sum, extend_sum, .each_play = custom_each_play};

static size_t count_rules(const struct custom *custom)
{
    return custom->rules.list.nbytes / sizeof(struct rule);
}

static bool describe(const struct game *game, struct buffer *text)
{
    size_t count = count_rules((const struct custom *)game);
    return buffer_printf(text, "Change one component of %u counter%s as %s %zu move line%s.",
                         game->width, game->width == 1 ? "" : "s",
                         count == 1 ? "the file's" : "one of the file's", count,
                         count == 1 ? " says" : "s says");
}

static void destroy(struct game *game)
{
    struct custom *custom = (struct custom *)game;
    const struct rule *rules = (const void *)custom->rules.list.bytes;
    for (size_t i = 0; i < count_rules(custom); i++)
        values_free(rules[i].values, rules[i].line->ncaptures);
    buffer_free(&custom->rules.list);
    searcher_free(&custom->searcher);
    program_free(custom->owned);
}

static const struct game_class custom_class = {
    .notation = &custom_notation,
    .look_up = look_up,
    .extend = extend,
    .describe = describe,
    .each_play = custom_each_play,
    .each_option = custom_each_option,
    .find_period = custom_find_period,
    .destroy = destroy,
};

struct game *custom_open(struct program *owned, const struct settings *settings,
                         grundy_error *error)
{
    struct custom *custom = game_allocate(sizeof *custom, &custom_class, settings, error);
    if (!custom) {
        program_free(owned);
        return NULL;
    }
    custom->owned = owned;
    custom->searcher.store.width = 1;
    return &custom->game;
}

static bool capture(struct custom *custom, const struct move_line *line, const struct scope *scope)
{
    struct value *values = calloc(line->ncaptures + 1, sizeof *values);
    bool copied = values;
    for (unsigned i = 0; copied && i < line->ncaptures; i++)
        copied = value_copy(&values[i], &scope->values[line->captures[i]]);
    struct rule rule = rule_of(line, values);
    if (copied && buffer_append(&custom->rules.list, &rule, sizeof rule))
        return true;
    values_free(values, line->ncaptures);
    return fail_memory(scope->error);
}

bool custom_add_line(struct game *game, const struct statement *line, const struct scope *scope)
{
    struct custom *custom = (struct custom *)game;
    const struct move_line *move = &line->move;
    if (count_rules(custom) > 0 && move->width != game->width)
        return fail_in(scope, line->place,
                       "this move has %u counter%s on its left, but the game's first has %u; give "
                       "them all the same number",
                       move->width, move->width == 1 ? "" : "s", game->width);
    custom->captured_nbytes += sizeof(struct rule) + sizeof(struct value);
    for (unsigned i = 0; i < move->ncaptures; i++)
        custom->captured_nbytes +=
            sizeof(struct value) + scope->values[move->captures[i]].array.count * sizeof(int64_t);
    if (custom->captured_nbytes > game->settings.max_memory_nbytes)
        return fail_in(scope, line->place, "the moves take too much memory; %s",
                       bound_advice(BOUND_BY_MEMORY));
    if (count_rules(custom) == 0) {
        game->width = custom->searcher.store.width = move->width;
        game->columns = move->counters;
        game->whole_rule = game->whole_rule || game->width == 1 ? game->whole_rule : &wide_rule;
    }
    custom->rules.name = scope->name;
    custom->rules.max_results = (unsigned)larger(custom->rules.max_results, move->nresults);
    return capture(custom, move, scope);
}
