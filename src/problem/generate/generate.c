#include "problem/generate/generate.h"

#include <inttypes.h>
#include <stdlib.h>

#include "games/graph/graph.h"
#include "gen/gen.h"
#include "problem/generate/generator.h"
#include "problem/generate/overrides.h"

enum {
    MAX_WASTE = 20000000 * CHOICE_STEPS,
    MAX_WASTE_ON_SAMPLE = 200000 * CHOICE_STEPS,
    GAME_STEPS = 1000 * CHOICE_STEPS,
    DEFAULT_ROUNDS = 10,
    FLUSH_NBYTES = 16 << 20
};

static bool is_streamed(const struct generator *generator, const struct statement *read)
{
    return generator->streams && lists_values(generator->run.problem->program, read);
}

static bool is_condition(const struct generator *generator, const struct statement *statement)
{
    return statement->kind == DO_REQUIRE || count_limits(&generator->subtask, statement->slot) > 0;
}

/*
 * A line, or all rows, are drawn again with the conditions that follow. Those and the rows' loop
 * are then passed over once.
 */
static bool read_line(struct run *run, const struct statement *read)
{
    struct generator *generator = (struct generator *)run;
    if (is_streamed(generator, read))
        return stream_positions(generator, read, 1);
    const bool has_rows = read->kind == DO_COLUMNS;
    const struct statement *last = has_rows ? read->rows.loop : read;
    const struct statement *conditions = last->next;
    for (const struct statement *at = conditions;
         at && (at->kind == DO_REQUIRE || at->kind == DO_LET); at = at->next)
        last = is_condition(generator, at) ? at : last;
    bool made = make_attempts(
        generator, (struct attempt){read, last->next, read->place.line, last->place.line,
                                    .draw = has_rows ? draw_rows : draw_line, conditions});
    generator->done_until = made && last != read ? last : NULL;
    return made;
}

static bool is_done(struct generator *generator, const struct statement *statement)
{
    const bool is_within = generator->done_until;
    if (is_within && generator->done_until == statement)
        generator->done_until = NULL;
    return is_within;
}

static bool require(struct run *run, const struct statement *statement)
{
    struct generator *generator = (struct generator *)run;
    int64_t holds = 0;
    return is_done(generator, statement) ||
           (evaluate_number(&run->scope, statement->expression, &holds) &&
            (holds || fail_unmet(generator, statement->place, "numbers for which this holds")));
}

static bool meet_subtask(struct generator *generator, const struct statement *statement,
                         unsigned slot)
{
    bool holds = true;
    return subtask_holds(&generator->run, &generator->subtask, slot, &holds) &&
           (holds || fail_unmet(generator, statement->place, "a value in the subtask's range"));
}

static bool let(struct run *run, const struct statement *statement)
{
    struct generator *generator = (struct generator *)run;
    generator->origins[statement->slot].choice = NO_CHOICE;
    return is_done(generator, statement) ||
           (run_own_code(run, statement) && meet_subtask(generator, statement, statement->slot));
}

static bool run_round(struct run *run, const struct statement *loop, uint64_t nleft, uint64_t count)
{
    struct generator *generator = (struct generator *)run;
    const struct statement_shortcuts *shortcuts = shortcuts_of(run, loop);
    const uint64_t outer_rounds = generator->rounds_ahead;
    const size_t start = generator->chooser.at;
    size_t counter =
        loop->kind == DO_UNTIL
            ? generator->until_counter
            : counter_of(generator, loop->kind == DO_FOR ? loop->sweep.last : loop->expression);
    bool is_case =
        shortcuts->has_cases && !(generator->state.judges_rehearsal && generator->state.nput > 0);
    struct attempt attempt = {loop->body, NULL, loop->place.line, loop->last_line,
                              .until = loop->kind == DO_UNTIL ? loop : NULL};
    if (loop->kind == DO_FOR) {
        generator->origins[loop->sweep.slot].choice = NO_CHOICE;
        if (!meet_subtask(generator, loop, loop->sweep.slot))
            return false;
    }
    if (!layout_round(generator, loop, count - 1 - nleft, count))
        return false;
    generator->nrounds_left = nleft;
    generator->rounds_ahead = saturating_add(saturating_multiply(outer_rounds, count), nleft);
    bool ran = is_case         ? make_case(generator, attempt)
               : attempt.until ? attempt_once(generator, attempt)
                               : run_block(run, loop->body);
    generator->rounds_ahead = outer_rounds;
    return ran &&
           note_extent(generator, (struct extent){counter, count - 1 - nleft, start,
                                                  .end = generator->chooser.at}) &&
           (!generator->sink || !is_case ||
            (shortcuts->is_inner && !generator->settings->gen.queries.given) ||
            generator->text.nbytes < FLUSH_NBYTES || generator_flush(generator));
}

static bool repeat(struct run *run, const struct statement *loop)
{
    struct generator *generator = (struct generator *)run;
    uint64_t count = 0;
    if (is_done(generator, loop))
        return true;
    if (draws_edges_at_once(generator, loop))
        return count_rounds(run, loop, &count) && draw_edges(generator, loop, count);
    if (!is_streamed(generator, loop->body))
        return run_own_code(run, loop);
    return count_rounds(run, loop, &count) && stream_positions(generator, loop->body, count);
}

static struct interval rounds_of(const struct generator *generator, const struct statement *loop,
                                 int64_t most)
{
    const struct gen_request *request = &generator->settings->gen;
    struct choice asked =
        shortcuts_of(&generator->run, loop)->is_inner ? request->queries : request->cases;
    if (asked.given)
        return (struct interval){(int64_t)asked.range.low, (int64_t)asked.range.low};
    return (struct interval){most > 0, most > 0 ? most : 0};
}

static bool repeat_until(struct run *run, const struct statement *loop)
{
    struct generator *generator = (struct generator *)run;
    int64_t most = DEFAULT_ROUNDS;
    if (loop->expression && !evaluate_number(&run->scope, loop->expression, &most))
        return false;
    size_t counter = generator->chooser.at;
    struct interval rounds = rounds_of(generator, loop, most);
    uint64_t count =
        (uint64_t)choose_number(&generator->chooser, rounds, fill_of_rounds(generator, loop));
    const bool streams = is_streamed(generator, loop->body);
    if (streams && !stream_positions(generator, loop->body, count))
        return false;
    for (uint64_t nleft = streams ? 0 : count; nleft-- > 0;) {
        generator->until_counter = counter;
        if (!run_round(run, loop, nleft, count))
            return false;
    }
    for (size_t i = 0; i < loop->until.count; i++)
        if (!buffer_printf(&generator->text, "%" PRId64 "%c", loop->until.numbers[i],
                           i + 1 < loop->until.count ? ' ' : '\n'))
            return fail_memory(run->scope.error);
    return true;
}

static bool reject_play(struct generator *generator, const struct statement *statement)
{
    return is_fault_of_numbers(generator->run.scope.error) &&
           fail_unmet(generator, statement->place, NULL);
}

static bool play(struct run *run, const struct statement *statement)
{
    struct generator *generator = (struct generator *)run;
    return rehearse(&generator->state, statement) || reject_play(generator, statement);
}

/* The writer of queries draws among the vertices that have been added. */
static bool add_vertices(struct graph *graph, grundy_error *error)
{
    for (uint64_t vertex = graph->implied.low; vertex <= graph->implied.high; vertex++)
        if (!graph_add_vertex(graph, vertex, error))
            return false;
    return true;
}

static bool start_game(struct run *run, const struct statement *game)
{
    struct generator *generator = (struct generator *)run;
    struct chooser *chooser = &generator->chooser;
    generator->counted_nsteps = 0;
    if (generator->state.judges_rehearsal && chooser->nattempts > 0)
        meter_charge(&generator->waste, GAME_STEPS);
    if (game->game.kind == GAME_GRAPH) {
        bool shuffles = run->problem->shortcuts.edges_are_pairs && chooser->nattempts < 2;
        if (!generator->has_vertex_order) {
            generator->vertex_order = choose_bits(chooser, shuffles ? UINT64_MAX : ORDER_FALLING);
            hash_table_free(&generator->edges);
        }
        generator->has_vertex_order = false;
        if (generator->settings->gen.edges.given && !run->problem->shortcuts.edges_are_pairs)
            share_edges(generator);
    }
    return play(run, game) &&
           (!generator->streams || game->game.kind != GAME_GRAPH ||
            add_vertices((struct graph *)generator->state.game, run->scope.error));
}

static bool note_edge(struct generator *generator, const uint64_t ends[2])
{
    return hash_table_find(&generator->edges, ends, 2) ||
           hash_table_add(&generator->edges, ends, 2, 0) || fail_memory(generator->run.scope.error);
}

static bool add_edge(struct run *run, const struct statement *edge)
{
    struct generator *generator = (struct generator *)run;
    const struct expression *source = edge->expression;
    const bool has_columns = source->operation == OP_ARRAY && source->next->operation == OP_ARRAY &&
                             run->problem->program->variables[source->slot].cell;
    int64_t from = 0;
    struct array targets = {0};
    bool added =
        play(run, edge) && ((!has_columns && !shortcuts_of(run, edge)->last_field) ||
                            ((has_columns || evaluate_number(&run->scope, source, &from)) &&
                             evaluate_array(&run->scope, source->next, &targets)));
    for (size_t i = 0; added && i < targets.count; i++) {
        from = has_columns ? run->scope.values[source->slot].array.items[i] : from;
        added = note_edge(generator, (uint64_t[]){(uint64_t)from, (uint64_t)targets.items[i]});
    }
    return added;
}

static bool put(struct run *run, const struct statement *statement)
{
    struct generator *generator = (struct generator *)run;
    struct game_state *state = &generator->state;
    for (const struct expression *item = statement->expression; item && !generator->streams;
         item = item->next) {
        const uint64_t nbefore = state->nput;
        if (!rehearse_item(state, item))
            return reject_play(generator, statement);
        if (state->judges_rehearsal && !note_origins(generator, item, state->nput - nbefore))
            return false;
    }
    return true;
}

static bool answer(struct run *run, const struct statement *statement)
{
    struct generator *generator = (struct generator *)run;
    if (!state_check_graph(&generator->state))
        return run->scope.error->status == GRUNDY_BAD_INPUT &&
               fail_unmet(generator, generator->state.started->place, "a graph without a cycle");
    bool will_do = generator->streams ||
                   (play(run, statement) &&
                    (!generator->state.judges_rehearsal || meet_outcome(generator, statement)));
    state_clear(&generator->state);
    return will_do;
}

static bool follow_overrides(struct generator *generator, const struct problem *problem,
                             grundy_error *error)
{
    const struct gen_request *request = &generator->settings->gen;
    generator->streams = positions_are_streamed(request);
    if (generator->streams && generator->is_planned)
        return fail(
            error, GRUNDY_BAD_ARGUMENT,
            "--close, --shape, --fill largest and a field's fill are for up to 10^6 --heaps "
            "below 2^63, with no --size or --digits");
    if (request->edges.given || request->vertices.given) {
        generator->vertices_slot = slot_named(problem->program, "vertices");
        generator->edges_slot = slot_named(problem->program, "edges");
    }
    return overrides_apply(&generator->subtask, problem, request, error);
}

static void explain_unmet(const struct generator *generator, grundy_error *error)
{
    const grundy_error last = *error;
    if (generator->unmet.what)
        fail_in(&generator->run.scope, generator->unmet.place,
                "many draws did not give %s; build that into the ranges, or change the options",
                generator->unmet.what);
    else
        fail(error, last.status, "many draws gave no input that eval takes: %.900s", last.message);
    error->status = GRUNDY_OUT_OF_REACH;
}

static bool generate(struct generator *generator, const struct problem *problem,
                     grundy_error *error)
{
    static const struct walker walker = {{[DO_READ] = read_line,
                                          [DO_COLUMNS] = read_line,
                                          [DO_REQUIRE] = require,
                                          [DO_LET] = let,
                                          [DO_REPEAT] = repeat,
                                          [DO_UNTIL] = repeat_until,
                                          [DO_GAME] = start_game,
                                          [DO_EDGE] = add_edge,
                                          [DO_MOVE] = play,
                                          [DO_PUT] = put,
                                          [DO_ANSWER] = answer,
                                          [DO_PRINT] = play},
                                         run_round};
    const struct settings *settings = generator->settings;
    const struct program *program = problem->program;
    struct shelf shelf;
    shelf_open(&shelf, settings);
    generator->state =
        (struct game_state){&generator->run, settings, .print = PRINT_MOVE, .shelf = &shelf};
    generator->state.judges_rehearsal =
        (settings->gen.losing_ppb.given || settings->gen.close) && !generator->chooser.is_replay;
    generator->chooser.random = gen_random(&settings->gen);
    generator->chooser.fill = (enum fill)chosen_number(settings->gen.fill, FILL_RANDOM);
    if (generator->chooser.fill == FILL_LARGEST)
        generator->chooser.fill = FILL_RANDOM;
    generator->chooser.scale = chosen_number(settings->gen.scale, UINT64_MAX);
    generator->is_planned = request_is_planned(&settings->gen);
    generator->patched = NO_CHOICE;
    generator->sums = calloc(program->nfields + 1, sizeof *generator->sums);
    bool made =
        (generator->sums || fail_memory(error)) &&
        subtask_find(&generator->subtask, program, settings, error) &&
        (!overrides_are_given(&settings->gen) || follow_overrides(generator, problem, error)) &&
        run_open(&generator->run, problem, &walker, settings, error) && fills_assign(generator) &&
        check_shape(generator) &&
        make_attempts(generator, (struct attempt){program->statements, .last_line = UINT64_MAX});
    if (generator->is_unmet)
        explain_unmet(generator, error);
    for (size_t i = 0; i < MAX_ATTEMPT_DEPTH; i++)
        values_free(generator->saved_values[i], program->nvariables);
    subtask_free(&generator->subtask);
    state_close(&generator->state);
    shelf_close(&shelf);
    generator->state.shelf = NULL;
    run_close(&generator->run);
    free(generator->sums);
    buffer_free(&generator->digits);
    buffer_free(&generator->old_sums);
    buffer_free(&generator->layout.pairs);
    buffer_free(&generator->closing.loss);
    buffer_free(&generator->put_origins);
    hash_table_free(&generator->edges);
    return made;
}

/* If drawing alone meets the request, its bytes stand. Only if not, it all starts again. */
static bool generate_by_any_means(struct generator *generator, const struct problem *problem,
                                  grundy_error *error)
{
    const struct generator start = *generator;
    const bool made = generate(generator, problem, error);
    if (made || !generator->is_unmet || !generator->has_more_means || generator->nflushes > 0 ||
        generator->has_given_up)
        return made;
    const struct generator failed = *generator;
    *generator = start;
    generator->text = failed.text;
    generator->chooser.tape = failed.chooser.tape;
    generator->text.nbytes = generator->chooser.tape.nbytes = 0;
    generator->uses_all_means = true;
    return generate(generator, problem, error);
}

bool problem_try(const struct problem *problem, const struct settings *settings, uint64_t patience,
                 struct sink *sink, bool *is_unmet, grundy_error *error)
{
    struct generator generator = {
        .settings = settings, .sink = sink, .waste.budget = MAX_WASTE, .patience = patience};
    bool made = generate_by_any_means(&generator, problem, error) && generator_flush(&generator);
    buffer_free(&generator.text);
    buffer_free(&generator.chooser.tape);
    *is_unmet = generator.is_unmet;
    return made;
}

bool problem_generate(const struct problem *problem, const struct settings *settings,
                      struct sink *sink, grundy_error *error)
{
    return problem_try(problem, settings, 0, sink, &(bool){false}, error);
}

bool problem_sample(const struct problem *problem, const struct settings *settings,
                    enum sampling sampling, struct drawn_input *sample, grundy_error *error)
{
    const bool replays = sampling == SAMPLE_REPLAY;
    sample->text.nbytes = sample->extents.nbytes = 0;
    sample->tape.nbytes = sampling == SAMPLE_ANEW ? 0 : sample->tape.nbytes;
    struct generator generator = {.settings = settings,
                                  .chooser = {sample->tape, .is_replay = replays},
                                  .text = sample->text,
                                  .extents = replays ? &sample->extents : NULL,
                                  .waste.budget = MAX_WASTE_ON_SAMPLE >> settings->work_shift / 2};
    bool made = generate_by_any_means(&generator, problem, error);
    sample->text = generator.text;
    sample->tape = generator.chooser.tape;
    sample->tape.nbytes = smaller(sample->tape.nbytes, generator.chooser.at * sizeof(int64_t));
    return made;
}

void drawn_input_free(struct drawn_input *sample)
{
    buffer_free(&sample->text);
    buffer_free(&sample->tape);
    buffer_free(&sample->extents);
}
