#include "problem/validate/validate.h"

#include <inttypes.h>
#include <stdlib.h>

#include "kernels/kernel.h"
#include "problem/state.h"
#include "problem/validate/field_check.h"

struct validator {
    struct run run;
    const struct subtask *subtask;
    struct strict_text text;
    struct game_state state;
    struct field_check *fields;
    struct array_check array;
    unsigned *reached_by_loops; /* by statement */
    uint64_t read_line;         /* where the last read began */
    bool is_invalid;            /* so the error is the file's, and not the problem's */
};

static bool reject(struct validator *validator)
{
    validator->is_invalid = validator->run.scope.error->status == GRUNDY_BAD_INPUT;
    return false;
}

static struct place last_read(const struct validator *validator)
{
    return (struct place){larger(validator->read_line, 1), 1};
}

/* Passes simple numbers that are each followed by `gap`, and returns how many. */
static uint64_t pass_run(struct strict_text *text, struct field_check *check, uint64_t most,
                         char gap)
{
    uint64_t count = field_check_pass_run(check, &text->input.at, most, gap);
    if (gap == '\n' && count > 0) {
        text->line += count - 1;
        strict_count_line(text);
    }
    return count;
}

/* Takes its numbers and the gaps between them. */
static bool take_field(struct validator *validator, struct field_check *check, uint64_t count,
                       char gap)
{
    struct strict_text *text = &validator->text;
    struct scope *scope = &validator->run.scope;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t npassed =
            check->is_simple && i + 1 < count ? pass_run(text, check, count - 1 - i, gap) : 0;
        i += npassed;
        if (!run_note_part(&validator->run, npassed + 1))
            return false;
        if (!field_check_take(check, &validator->array, i, text, scope))
            return field_check_name(check, i, scope->error) || reject(validator);
        if (i + 1 < count && !strict_take_gap(text, gap, scope->error))
            return field_check_name(check, i + 1, scope->error) || reject(validator);
    }
    return true;
}

/* The shortcut for a line of simple fields. It takes all of it or nothing. */
static bool pass_line(struct validator *validator, const struct statement *read)
{
    struct strict_text *text = &validator->text;
    const char *at = text->input.at;
    for (const struct field *field = read->fields; field; field = field->next) {
        struct field_check *check = &validator->fields[field->index];
        struct value *value = &validator->run.scope.values[field->slot];
        if (!check->is_simple || !check->is_fixed)
            return false;
        int64_t count = 1;
        if (field->count &&
            (field->count->operation != OP_VARIABLE || field->count->slot == field->slot ||
             (count = validator->run.scope.values[field->count->slot].number) < 1))
            return false;
        if (count > 1 &&
            field_check_pass_run(check, &at, (uint64_t)count - 1, ' ') < (uint64_t)count - 1)
            return false;
        if (!(at = field_check_pass(check, at, field->next ? ' ' : '\n', &value->number)))
            return false;
        value->array = (struct array){NULL, (size_t)count};
    }
    text->input.at = at;
    strict_count_line(text);
    run_note_line(&validator->run);
    return true;
}

static __attribute__((noinline)) bool take_line(struct run *run, const struct statement *read)
{
    struct validator *validator = (struct validator *)run;
    struct strict_text *text = &validator->text;
    struct field_check *check = &validator->fields[read->fields->index];
    bool is_empty = true;
    for (const struct field *field = read->fields; field; field = field->next) {
        uint64_t count = 0;
        check = &validator->fields[field->index];
        if (!count_items(run, field, &count) ||
            !field_check_begin(check, run, validator->subtask, field))
            return false;
        if (count > 0 && !is_empty && !strict_take_gap(text, ' ', run->scope.error))
            return field_check_name(check, 0, run->scope.error) || reject(validator);
        run->scope.values[field->slot].store.nbytes = 0;
        if (!take_field(validator, check, count, read->has_line_each ? '\n' : ' '))
            return false;
        value_use_store(&run->scope.values[field->slot]);
        if (!check->is_kept)
            run->scope.values[field->slot].array = (struct array){NULL, count};
        is_empty &= count == 0;
    }
    if (is_empty && read->has_line_each)
        return true;
    run_note_line(run);
    return strict_take_gap(text, '\n', run->scope.error) ||
           field_check_name(check, UINT64_MAX, run->scope.error) || reject(validator);
}

static bool read_line(struct run *run, const struct statement *read)
{
    struct validator *validator = (struct validator *)run;
    validator->read_line = validator->text.line;
    return (shortcuts_of(run, read)->can_restart && pass_line(validator, read)) ||
           take_line(run, read);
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

static bool repeat(struct run *run, const struct statement *loop)
{
    if (!statement_has(loop, 1U << DO_READ))
        return run_own_code(run, loop);
    uint64_t nleft = 0;
    bool ran = count_rounds(run, loop, &nleft);
    for (; ran && nleft > 0; nleft--)
        ran = run_block(run, loop->body);
    return ran;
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
    for (int64_t count = 0;; count++) {
        strict_fill(text);
        if (text->input.at == text->input.end || (*line && has_next(text, line))) {
            validator->reached_by_loops[loop->index] |= count == most ? REACHED_HIGH : 0;
            return !*line ||
                   (loop->until.may_be_left_out && count > 0 &&
                    text->input.at == text->input.end) ||
                   take_closing_line(validator, line);
        }
        if (count >= most)
            return fail_at(run->scope.error, strict_place(text),
                           "the loop on line %" PRIu64 " of %.400s has at most %" PRId64 " rounds",
                           loop->place.line, run->scope.program->name, most) ||
                   reject(validator);
        uint64_t offset = buffered_offset(&text->input);
        if (!run_block(run, loop->body))
            return false;
        if (buffered_offset(&text->input) == offset)
            return fail_idle_round(run, loop);
    }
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
    state_rewind(state, 0);
    return can_answer;
}

static bool validate_text(struct validator *validator)
{
    struct run *run = &validator->run;
    struct strict_text *text = &validator->text;
    const bool keeps_puts = rehearsal_needs_numbers(&validator->state);
    for (size_t i = 0; i < run->problem->program->nfields; i++)
        validator->fields[i] = (struct field_check){
            .kernel = kernel_for(validator->state.settings->isa), .keeps_puts = keeps_puts};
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

bool validate_source(struct validation *validation, struct source source, struct sink *sink,
                     grundy_error *error)
{
    static const struct walker walker = {.steps = {[DO_READ] = read_line,
                                                   [DO_REQUIRE] = require,
                                                   [DO_LET] = let,
                                                   [DO_REPEAT] = repeat,
                                                   [DO_UNTIL] = repeat_until,
                                                   [DO_GAME] = start_game,
                                                   [DO_EDGE] = play,
                                                   [DO_MOVE] = play,
                                                   [DO_PUT] = put,
                                                   [DO_ANSWER] = answer,
                                                   [DO_PRINT] = play},
                                         .round = run_round};
    const struct program *program = validation->problem->program;
    struct validator validator = {
        .subtask = &validation->subtask,
        .state = {&validator.run, .settings = validation->settings},
        .fields = calloc(program->nfields + 1, sizeof *validator.fields),
        .reached_by_loops = calloc(program->nstatements, sizeof *validator.reached_by_loops)};
    bool concluded =
        ((strict_open(&validator.text, source) && validator.fields && validator.reached_by_loops) ||
         fail_memory(error)) &&
        run_open(&validator.run, validation->problem, &walker, validation->settings, error) &&
        conclude(validation, &validator, validate_text(&validator), sink, error);
    state_close(&validator.state);
    run_close(&validator.run);
    strict_close(&validator.text);
    array_check_free(&validator.array);
    free(validator.fields);
    free(validator.reached_by_loops);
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
