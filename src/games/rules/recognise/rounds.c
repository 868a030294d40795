/* With the component given, the options that meet a goal are a set that an automaton can hold.
 * Joined to a line's facts, it gives the rounds of the loops that lead to them. */
#include "automata/solve.h"
#include "games/rules/formula/lines.h"
#include "games/rules/recognise/winners.h"

enum { TRIAL_STEPS = 200, SOLVING_STEPS = 4000 };

/* Of a heap: what is left in all, and the first part of that. */
enum { LEFT = VALUE, PART = OPTION_VALUE };

struct solving {
    struct goal *goal;
    const struct scope *scope;
    struct automata all;
    struct line line;
    uint8_t results[MAX_WIDTH];
    struct automaton *options;          /* the rounds with the results */
    struct automaton *wins[MAX_LOCALS]; /* by k: the rounds of the loops up to k that can finish */
    uint128 numbers[NVARIABLES];
};

static struct automaton *between(struct automata *all, unsigned variable, uint64_t low,
                                 uint64_t high)
{
    const struct linear number = linear_variable(variable);
    return automaton_and(automaton_at_most(all, linear_constant((int64_t)low), number),
                         automaton_at_most(all, number, linear_constant((int64_t)high)));
}

/* It frees the numbers. */
static struct automaton *one_of(struct automata *all, unsigned variable, struct buffer *numbers,
                                bool is_complete)
{
    struct automaton *set =
        is_complete ? automaton_of_tuples(all, variable_bit(variable), buffer_numbers(numbers),
                                          buffer_count(numbers))
                    : NULL;
    buffer_free(numbers);
    return set;
}

static bool keep(struct automata *all, struct buffer *numbers, uint64_t number)
{
    if (numbers->nbytes > all->max_nbytes)
        return fail(all->error, GRUNDY_OUT_OF_REACH, "there are too many winning moves");
    return buffer_push(numbers, number) || fail_memory(all->error);
}

/* Under one range L..R, values come in runs of L, counted from each multiple of L + R. */
static struct automaton *winning_rests(struct solving *solving)
{
    struct automata *all = &solving->all;
    const struct range range = solving->goal->builtin->amounts;
    const uint64_t heap = *solving->goal->component;
    struct automaton *runs = automaton_always(all, 0, false);
    struct buffer rests = {0};
    bool listed = true;
    for (uint64_t amount = 1; listed && goal_find_amount(solving->goal, &amount); amount++) {
        const uint64_t rest = heap - amount;
        const uint64_t nmore = range.low ? rest % (range.low + range.high) % range.low : 0;
        if (nmore)
            runs = automaton_or(runs, between(all, LEFT, rest - nmore, rest));
        listed = meter_spend(all->meter, TRIAL_STEPS, all->error) && keep(all, &rests, rest);
        amount += nmore;
    }
    return automaton_or(runs, one_of(all, LEFT, &rests, listed));
}

static bool split_wins(struct goal *goal, uint64_t rest, uint64_t part)
{
    return goal_is_met(goal, (uint64_t[]){part, rest - part}, 2);
}

/* The parts that win if both are past the preperiod. A state is the remainder by the period. */
static struct automaton *periodic_parts(struct solving *solving, struct cycle cycle, uint64_t rest)
{
    const uint64_t period = cycle.period.value;
    const uint64_t base = (cycle.preperiod / period + 1) * period;
    struct builder builder;
    builder_open(&builder, &solving->all, variable_bit(PART), &(uint64_t){0}, 1);
    for (const uint64_t *key; (key = builder_next(&builder));) {
        const uint64_t remainder = *key;
        builder_accept(&builder, split_wins(solving->goal, rest, base + remainder));
        for (uint64_t bit = 0; bit < 2; bit++)
            builder_step(&builder, &(uint64_t){(2 * remainder + bit) % period}, 1);
    }
    return builder_close(&builder);
}

static struct automaton *winning_parts(struct solving *solving, uint64_t rest)
{
    struct automata *all = &solving->all;
    const struct cycle cycle = goal_cycle(solving->goal);
    const bool repeats = rest / 4 > cycle_length(cycle);
    struct buffer parts = {0};
    bool listed = true;
    for (uint64_t part = 0; listed && part <= (repeats ? cycle.preperiod : rest / 2); part++)
        listed = meter_spend(all->meter, TRIAL_STEPS, all->error) &&
                 (!split_wins(solving->goal, rest, part) ||
                  (keep(all, &parts, part) && keep(all, &parts, rest - part)));
    struct automaton *set = one_of(all, PART, &parts, listed);
    if (!repeats)
        return set;
    return automaton_or(
        set, automaton_and(periodic_parts(solving, cycle, rest),
                           between(all, PART, cycle.preperiod + 1, rest - cycle.preperiod - 1)));
}

static struct automaton *winning_splits(struct solving *solving)
{
    const uint64_t heap = *solving->goal->component;
    struct automaton *set = automaton_always(&solving->all, 0, false);
    for (uint64_t amount = 0; set && amount <= smaller(solving->goal->builtin->most_taken, heap);
         amount++)
        set = automaton_or(set,
                           automaton_and(between(&solving->all, LEFT, heap - amount, heap - amount),
                                         winning_parts(solving, heap - amount)));
    return set;
}

static void demand_winning_heaps(struct solving *solving)
{
    struct automata *all = &solving->all;
    struct line *line = &solving->line;
    struct linear parts[2] = {0};
    for (unsigned i = 0; i < line->nresults; i++)
        parts[i] = linear_variable(solving->results[i]);
    facts_add(&line->facts, automaton_equal(all, linear_variable(PART), parts[0]));
    facts_add(&line->facts,
              automaton_equal(all, linear_variable(LEFT), linear_add(parts[0], 1, parts[1])));
    facts_add(&line->facts,
              solving->goal->builtin->is_octal ? winning_splits(solving) : winning_rests(solving));
}

static struct automaton *leaves_just(struct solving *solving, const uint64_t *counters)
{
    struct automaton *option = automaton_always(&solving->all, 0, true);
    for (unsigned i = 0; i < solving->line.nresults; i++) {
        const uint8_t names[NVARIABLES] = {solving->results[i]};
        option = automaton_and(
            option,
            automaton_rename(automaton_of_tuples(&solving->all, 1, counters + i, 1), names));
    }
    return option;
}

/* A vector game has few moves. */
static struct automaton *winning_vectors(struct solving *solving)
{
    const struct goal *goal = solving->goal;
    const struct game *game = goal->builtin->game;
    struct automaton *set = automaton_always(&solving->all, 0, false);
    for (struct play play = {0};
         game->class->find_move(game, goal->need, goal->component, goal->target, &play.move);
         play.move.choice++) {
        uint64_t after[MAX_WIDTH];
        memcpy(after, goal->component, game->width * sizeof *after);
        game->class->notation->apply(game, play, after);
        set = automaton_or(set, leaves_just(solving, after));
    }
    return set;
}

static void demand_goal(struct solving *solving, unsigned width)
{
    const struct play *only = solving->goal->only;
    if (only && width == 1 && only->nafter == 2)
        facts_add(&solving->line.facts,
                  automaton_or(leaves_just(solving, only->after),
                               leaves_just(solving, (uint64_t[]){only->after[1], only->after[0]})));
    else if (only)
        facts_add(&solving->line.facts, leaves_just(solving, only->after));
    else if (width == 1)
        demand_winning_heaps(solving);
    else
        facts_add(&solving->line.facts, winning_vectors(solving));
}

static bool make_automata(struct solving *solving, const struct lines *lines)
{
    struct automata *all = &solving->all;
    struct line *line = &solving->line;
    const uint64_t *component = solving->goal->component;
    uint64_t results = 0;
    uint64_t rounds = 0;
    *line = line_copy(lines->list);
    for (unsigned i = 0; i < lines->width; i++)
        facts_add(&line->facts, automaton_of_tuples(all, variable_bit(i), component + i, 1));
    for (unsigned i = 0; i < line->nresults; i++) {
        results |= variable_bit(solving->results[i] = (uint8_t)line_new_variable(all, line));
        facts_add(&line->facts,
                  automaton_equal(all, line->results[i], linear_variable(solving->results[i])));
    }
    for (unsigned i = 0; i < line->nloops; i++)
        rounds |= variable_bit(line->loops[i]);
    demand_goal(solving, lines->width);
    const struct automaton *last = solving->options =
        facts_join(all, &line->facts, rounds | results);
    uint64_t hidden = results;
    for (unsigned i = line->nloops; i-- > 0; hidden |= variable_bit(line->loops[i]))
        last = solving->wins[i] = automaton_hide(
            automaton_keep(i + 1 < line->nloops ? solving->wins[i + 1] : solving->options), hidden);
    return last;
}

static bool solve(struct solving *solving, const struct automaton *automaton, uint64_t unknown,
                  bool *is_found)
{
    const struct scope *scope = solving->scope;
    const enum solution solution = automaton_solve(automaton, unknown, solving->numbers);
    *is_found = solution == SOLVED;
    return (solution != SOLVER_LACKS_MEMORY || fail_memory(scope->error)) &&
           meter_spend(scope->meter, SOLVING_STEPS, scope->error);
}

static bool show_results(struct solving *solving)
{
    const struct option_taker *taker = solving->scope->taker;
    uint64_t after[MAX_WIDTH];
    uint64_t unknown = 0;
    bool is_found = false;
    for (unsigned i = 0; i < solving->line.nresults; i++) {
        unknown |= variable_bit(solving->results[i]);
        solving->numbers[solving->results[i]] = 0;
    }
    if (!solve(solving, solving->options, unknown, &is_found))
        return false;
    for (unsigned i = 0; is_found && i < solving->line.nresults; i++)
        if ((after[i] = (uint64_t)solving->numbers[solving->results[i]]) > INT64_MAX)
            return fail_long_move(solving->scope->error);
    return !is_found || taker->take_one(taker->context, after, solving->line.nresults);
}

static bool list_from(struct solving *solving, unsigned loop)
{
    if (loop == solving->line.nloops)
        return show_results(solving);
    const unsigned round = solving->line.loops[loop];
    bool is_found = true;
    for (solving->numbers[round] = 0; is_found; solving->numbers[round]++)
        if (!solve(solving, solving->wins[loop], variable_bit(round), &is_found) ||
            (is_found && !list_from(solving, loop + 1)))
            return false;
    return true;
}

bool solve_for_winners(struct goal *goal, const struct rule *rule, const struct scope *scope,
                       bool *is_solved)
{
    const struct settings *settings = &goal->builtin->game->settings;
    struct meter meter = meter_of(settings, DEFAULT_BUDGET / 4, "");
    struct solving solving = {
        goal, scope,
        .all = {{2, false}, &meter, settings->max_memory_nbytes, .error = scope->error}};
    struct rule_list alone = {scope->program, .width = rule->line->width};
    struct lines lines = {0};
    *is_solved = (buffer_append(&alone.list, rule, sizeof *rule) || fail_memory(scope->error)) &&
                 lines_translate(&lines, &solving.all, &alone) && make_automata(&solving, &lines);
    const bool goes_on =
        *is_solved ? list_from(&solving, 0) : scope->error->status == GRUNDY_OUT_OF_REACH;
    for (unsigned i = 0; i < solving.line.nloops; i++)
        automaton_free(solving.wins[i]);
    automaton_free(solving.options);
    lines_free(&lines);
    buffer_free(&alone.list);
    return goes_on;
}
