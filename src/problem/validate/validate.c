#include "problem/validate/validate.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/ring.h"
#include "problem/validate/lines.h"
#include "problem/validate/series.h"

static struct place last_read(const struct validator *validator)
{
    return (struct place){larger(validator->read_line, 1), 1};
}

static bool require(struct run *run, const struct statement *statement)
{
    struct validator *validator = (struct validator *)run;
    int64_t holds = 0;
    if (!evaluate_number(&run->scope, statement->expression, &holds))
        return false;
    return holds ||
           fail_at(run->scope.error, last_read(validator),
                   "the require on line %" PRIu64 " of %.400s does not hold", statement->place.line,
                   run->scope.program->name) ||
           reject(validator);
}

static bool check_subtask(struct run *run, const struct statement *statement, unsigned slot)
{
    struct validator *validator = (struct validator *)run;
    bool holds = true;
    if (!subtask_holds(run, validator->subtask, slot, &holds))
        return false;
    return holds ||
           fail_at(run->scope.error, last_read(validator),
                   "%.60s, as line %" PRIu64 " of %.400s sets it, is outside the subtask's range",
                   run->problem->program->variables[slot].name, statement->place.line,
                   run->scope.program->name) ||
           reject(validator);
}

static bool let(struct run *run, const struct statement *statement)
{
    return run_own_code(run, statement) && check_subtask(run, statement, statement->slot);
}

static bool run_round(struct run *run, const struct statement *loop, uint64_t nleft, uint64_t count)
{
    (void)nleft, (void)count;
    return (loop->kind != DO_FOR || check_subtask(run, loop, loop->sweep.slot)) &&
           run_block(run, loop->body);
}

/* The numbers may stand on several lines, where `eval` would see them too. */
static bool has_next(const struct strict_text *text, const char *line)
{
    size_t i = 0;
    while (line[i] &&
           (text->input.at[i] == line[i] || (line[i] <= ' ' && text->input.at[i] <= ' ')))
        i++;
    return !line[i];
}

static bool is_closed(struct strict_text *text, const char *line)
{
    strict_fill(text);
    return text->input.at == text->input.end || (*line && has_next(text, line));
}

/* The shortcut for a loop's `sure_put`, and the answer after it. */
static bool pass_put(struct game_state *state, const struct statement *put, unsigned count)
{
    if (!state->takes_any_numbers)
        return false;
    if (put->next)
        return state->is_ready && state->nput == 0 &&
               (state->game->width == 1 || state->game->width == count);
    state->nput += count;
    return count > 0;
}

static __attribute__((noinline)) bool run_rest(struct run *run, const struct statement *first)
{
    return run_block(run, first);
}

static bool take_rounds(struct validator *validator, struct series *rounds, uint64_t end)
{
    struct run *run = &validator->run;
    struct strict_text *text = &validator->text;
    const struct statement *loop = rounds->loop;
    const struct statement *sure_put = shortcuts_of(run, loop)->sure_put;
    const unsigned sure_count = shortcuts_of(run, loop)->sure_count;
    for (uint64_t offset = buffered_offset(&text->input); offset < end; rounds->count++) {
        if (rounds->count == rounds->most || (rounds->closing && is_closed(text, rounds->closing)))
            break;
        if (loop->kind == DO_FOR) {
            value_set(&run->scope.values[loop->sweep.slot],
                      (int64_t)((uint64_t)rounds->first + rounds->count));
            if (count_limits(validator->subtask, loop->sweep.slot) > 0 &&
                !check_subtask(run, loop, loop->sweep.slot))
                return false;
        }
        if (!run_statements(run, loop->body, sure_put) ||
            (sure_put && !pass_put(&validator->state, sure_put, sure_count) &&
             !run_rest(run, sure_put)))
            return false;
        if (buffered_offset(&text->input) == offset && rounds->closing)
            return fail_idle_round(run, loop);
        offset = buffered_offset(&text->input);
    }
    return true;
}

static bool repeat(struct run *run, const struct statement *loop)
{
    if (!statement_has(loop, 1U << DO_READ))
        return run_own_code(run, loop);
    struct series rounds = {take_rounds, loop, .gap = '\n'};
    return count_rounds(run, loop, &rounds.most) && series_take((struct validator *)run, &rounds);
}

static bool sweep(struct run *run, const struct statement *loop)
{
    if (!statement_has(loop, 1U << DO_READ) || !loop->sweep.last)
        return run_own_code(run, loop);
    struct series rounds = {take_rounds, loop, .gap = '\n'};
    int64_t last = 0;
    if (!evaluate_number(&run->scope, loop->sweep.first, &rounds.first) ||
        !evaluate_number(&run->scope, loop->sweep.last, &last))
        return false;
    rounds.most = saturating_add((uint64_t)last - (uint64_t)rounds.first, 1);
    return last < rounds.first || series_take((struct validator *)run, &rounds);
}

static bool take_closing_line(struct validator *validator, const char *line)
{
    struct strict_text *text = &validator->text;
    for (; *line && *text->input.at == *line; line++)
        text->input.at++;
    if (*line)
        return strict_fail(text, "the loop's closing numbers, on a line of their own",
                           validator->run.scope.error) ||
               reject(validator);
    strict_count_line(text);
    return true;
}

static bool repeat_until(struct run *run, const struct statement *loop)
{
    struct validator *validator = (struct validator *)run;
    struct strict_text *text = &validator->text;
    char line[STRICT_WINDOW] = "";
    for (size_t i = 0, nbytes = 0; i < loop->until.count; i++)
        nbytes += (size_t)snprintf(line + nbytes, sizeof line - nbytes, "%" PRId64 "%c",
                                   loop->until.numbers[i], i + 1 < loop->until.count ? ' ' : '\n');
    int64_t most = INT64_MAX;
    if (loop->expression && !evaluate_number(&run->scope, loop->expression, &most))
        return false;
    struct series rounds = {take_rounds, loop, .gap = '\n', .closing = line,
                            .most = most < 0 ? 0 : (uint64_t)most};
    if (!series_take(validator, &rounds))
        return false;
    if (!is_closed(text, line))
        return fail_at(run->scope.error, strict_place(text),
                       "the loop on line %" PRIu64 " of %.400s has at most %" PRId64 " rounds",
                       loop->place.line, run->scope.program->name, most) ||
               reject(validator);
    validator->reached_by_loops[loop->index] |= (int64_t)rounds.count == most ? REACHED_HIGH : 0;
    return !*line ||
           (loop->until.may_be_left_out && rounds.count > 0 && text->input.at == text->input.end) ||
           take_closing_line(validator, line);
}

static bool reject_play(struct validator *validator)
{
    grundy_error *error = validator->run.scope.error;
    validator->is_invalid = is_fault_of_numbers(error);
    return validator->is_invalid && error_place(error, last_read(validator));
}

static bool check_graph(struct validator *validator)
{
    return state_check_graph(&validator->state) || reject_play(validator);
}

static bool play(struct run *run, const struct statement *statement)
{
    struct validator *validator = (struct validator *)run;
    return rehearse(&validator->state, statement) || reject_play(validator);
}

static bool start_game(struct run *run, const struct statement *game)
{
    struct validator *validator = (struct validator *)run;
    return check_graph(validator) &&
           (state_start(&validator->state, game) || reject_play(validator));
}

static bool put(struct run *run, const struct statement *statement)
{
    struct validator *validator = (struct validator *)run;
    for (const struct expression *item = statement->expression; item; item = item->next)
        if (!rehearse_item(&validator->state, item))
            return reject_play(validator);
    return true;
}

static bool answer(struct run *run, const struct statement *statement)
{
    struct game_state *state = &((struct validator *)run)->state;
    bool can_answer = is_sure_answer(state, statement) || play(run, statement);
    state_rewind(state, 0, 0);
    return can_answer;
}

static bool validate_text(void *context)
{
    struct validator *validator = context;
    struct run *run = &validator->run;
    struct strict_text *text = &validator->text;
    if (!run_block(run, run->problem->program->statements) || !check_graph(validator))
        return false;
    /* Where numbers may be negative, only the whole sum tells. */
    for (const struct field_check *check = validator->fields;
         check < validator->fields + run->problem->program->nfields; check++)
        if (check->field && check->field->total && check->sum > check->total)
            return fail_at(run->scope.error, strict_place(text),
                           "%.60s: its total is above %" PRId64, check->variable->name,
                           check->total) ||
                   reject(validator);
    strict_fill(text);
    return text->input.at == text->input.end ||
           strict_fail(text, "the end of the file", run->scope.error) || reject(validator);
}

static void add_reached(struct validation *validation, const struct validator *validator)
{
    const struct program *program = validation->problem->program;
    for (size_t i = 0; i < program->nfields; i++) {
        const struct field_check *check = &validator->fields[i];
        validation->reached[i] |= check->reached;
        if (check->field && check->field->total && check->sum == check->total)
            validation->reached[i] |= REACHED_TOTAL;
    }
    for (size_t i = 0; i < program->nstatements; i++)
        validation->reached[program->nfields + i] |= validator->reached_by_loops[i];
}

static bool conclude(struct validation *validation, struct validator *validator, bool is_valid,
                     struct sink *sink, grundy_error *error)
{
    const char *name = validator->text.input.source.name;
    if (validator->text.input.errnum)
        return fail_system(error, validator->text.input.errnum, "read", name);
    if (is_valid) {
        validation->nvalid++;
        add_reached(validation, validator);
        return validation->settings->overview || sink_printf(sink, error, "%s: ok\n", name);
    }
    if (!validator->is_invalid && error->status != GRUNDY_SYSTEM_ERROR)
        error_place(error, strict_place(&validator->text));
    error_name_file(error, name);
    validation->ninvalid += validator->is_invalid;
    const grundy_error fault = *error;
    return validator->is_invalid && sink_printf(sink, error, "%s\n", fault.message);
}

static bool validate_on_threads(struct validator *validator)
{
    validator->keeps_puts = rehearsal_needs_numbers(&validator->state);
    validator_clear_checks(validator);
    validator->threads = series_threads(validator);
    return validator->threads > 1 ? ring_keep_threads(validator->threads, validate_text, validator)
                                  : validate_text(validator);
}

bool validate_source(struct validation *validation, struct source source, struct sink *sink,
                     grundy_error *error)
{
    static const struct walker walker = {.steps = {[DO_READ] = validator_read,
                                                   [DO_COLUMNS] = validator_begin_rows,
                                                   [DO_ROW] = validator_add_row,
                                                   [DO_REQUIRE] = require,
                                                   [DO_LET] = let,
                                                   [DO_REPEAT] = repeat,
                                                   [DO_UNTIL] = repeat_until,
                                                   [DO_FOR] = sweep,
                                                   [DO_GAME] = start_game,
                                                   [DO_EDGE] = play,
                                                   [DO_MOVE] = play,
                                                   [DO_PUT] = put,
                                                   [DO_ANSWER] = answer,
                                                   [DO_PRINT] = play},
                                         .round = run_round};
    struct validator validator = {.subtask = &validation->subtask};
    bool concluded =
        (strict_open(&validator.text, source) || fail_memory(error)) &&
        validator_open(&validator, validation->problem, &walker, validation->settings, error) &&
        conclude(validation, &validator, validate_on_threads(&validator), sink, error);
    validation->shortcut_nbytes += validator.shortcut_nbytes;
    validator_close(&validator);
    return concluded;
}

bool validation_open(struct validation *validation, const struct problem *problem,
                     const struct settings *settings, grundy_error *error)
{
    const struct program *program = problem->program;
    *validation = (struct validation){
        problem, settings,
        .reached = calloc(program->nfields + program->nstatements, sizeof *validation->reached)};
    return (validation->reached || fail_memory(error)) &&
           subtask_find(&validation->subtask, program, settings, error);
}

void validation_close(struct validation *validation)
{
    free(validation->reached);
    subtask_free(&validation->subtask);
}
