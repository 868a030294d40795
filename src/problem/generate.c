#include "problem/generate.h"

#include <inttypes.h>
#include <stdlib.h>

#include "gen/gen.h"
#include "problem/attempts.h"
#include "problem/steer.h"

enum {
    MAX_WASTED = 20000000,
    MAX_WASTED_ON_SAMPLE = 200000,
    WORK_PER_GAME = 1000,
    DEFAULT_ROUNDS = 10,
    FLUSH_NBYTES = 16 << 20
};

static bool is_condition(const struct generator *generator, const struct statement *statement)
{
    return statement->kind == DO_REQUIRE || generator->subtask.is_limited[statement->slot];
}

/* A line is drawn again with the conditions that follow it, which are then passed over once. */
static bool read_line(struct run *run, const struct statement *read)
{
    const struct statement *last = read;
    for (const struct statement *at = read->next;
         at && (at->kind == DO_REQUIRE || at->kind == DO_LET); at = at->next)
        last = is_condition((struct generator *)run, at) ? at : last;
    bool made =
        make_attempts((struct generator *)run, (struct attempt){read, last->next, read->place.line,
                                                                .last_line = last->place.line});
    ((struct generator *)run)->done_until = made && last != read ? last : NULL;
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
           (run_let(run, statement) && meet_subtask(generator, statement, statement->slot));
}

/* What has been written can no longer be drawn again. */
static bool flush(struct generator *generator)
{
    struct chooser *chooser = &generator->chooser;
    bool written = sink_write(generator->sink, generator->text.bytes, generator->text.nbytes,
                              generator->run.scope.error);
    generator->nflushes++;
    generator->nflushed_choices += chooser->at;
    generator->text.nbytes = chooser->tape.nbytes = chooser->at = 0;
    for (size_t i = 0; i < MAX_NAMES; i++)
        generator->origins[i].choice = NO_CHOICE;
    return written;
}

static bool run_round(struct run *run, const struct statement *loop, uint64_t nleft, uint64_t count)
{
    struct generator *generator = (struct generator *)run;
    const struct statement_hints *hints = hints_of(run, loop);
    const uint64_t outer_rounds = generator->rounds_ahead;
    const size_t start = generator->chooser.at;
    size_t counter =
        loop->kind == DO_UNTIL
            ? generator->until_counter
            : counter_of(generator, loop->kind == DO_FOR ? loop->sweep.last : loop->expression);
    bool is_case = hints->has_cases && board_is_empty(&generator->board);
    struct attempt attempt = {
        loop->body, NULL, loop->place.line, loop->last_line, loop->kind == DO_UNTIL ? loop : NULL,
        is_case};
    if (loop->kind == DO_FOR) {
        generator->origins[loop->sweep.slot].choice = NO_CHOICE;
        if (!meet_subtask(generator, loop, loop->sweep.slot))
            return false;
    }
    generator->rounds_ahead = saturating_add(saturating_multiply(outer_rounds, count), nleft);
    bool ran = is_case         ? make_attempts(generator, attempt)
               : attempt.until ? attempt_once(generator, attempt)
                               : run_block(run, loop->body);
    generator->rounds_ahead = outer_rounds;
    return ran && note_extent(generator, counter, start, generator->chooser.at) &&
           (!generator->sink || !is_case || hints->is_inner ||
            generator->text.nbytes < FLUSH_NBYTES || flush(generator));
}

static bool repeat_until(struct run *run, const struct statement *loop)
{
    struct generator *generator = (struct generator *)run;
    int64_t most = DEFAULT_ROUNDS;
    if (loop->expression && !evaluate_number(&run->scope, loop->expression, &most))
        return false;
    size_t counter = generator->chooser.at;
    struct interval rounds = most > 0 ? (struct interval){1, most} : (struct interval){0, 0};
    uint64_t count = (uint64_t)choose_number(&generator->chooser, rounds, generator->chooser.fill);
    for (uint64_t nleft = count; nleft-- > 0;) {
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

static bool is_steered(const struct generator *generator)
{
    return generator->settings->gen.losing_ppb.given && !generator->chooser.is_replay;
}

static bool start_game(struct run *run, const struct statement *game)
{
    struct generator *generator = (struct generator *)run;
    struct chooser *chooser = &generator->chooser;
    generator->nwasted += is_steered(generator) && chooser->nattempts > 0 ? WORK_PER_GAME : 0;
    if (game->game.kind == GAME_GRAPH) {
        bool shuffles = run->problem->hints.edges_are_pairs && chooser->nattempts < 2;
        generator->vertex_order = choose_bits(chooser, shuffles ? UINT64_MAX : ORDER_FALLING);
        sparse_table_free(&generator->edges);
    }
    return (is_steered(generator) ? board_start : board_start_graph)(&generator->board, game);
}

static bool add_edge(struct run *run, const struct statement *edge)
{
    struct generator *generator = (struct generator *)run;
    const struct expression *target = edge->expression->next;
    int64_t ends[2] = {0, 0};
    struct array targets = {&ends[1], hints_of(run, edge)->has_field};
    bool added =
        board_add_edge(&generator->board, edge) &&
        (!targets.count || (evaluate_number(&run->scope, edge->expression, &ends[0]) &&
                            (is_array(target) ? evaluate_array(&run->scope, target, NULL, &targets)
                                              : evaluate_number(&run->scope, target, &ends[1]))));
    for (size_t i = 0; added && i < targets.count; i++) {
        ends[1] = targets.items[i];
        added = sparse_table_find(&generator->edges, (const uint64_t *)ends, 2) ||
                sparse_table_add(&generator->edges, (const uint64_t *)ends, 2, 0) ||
                fail_memory(run->scope.error);
    }
    return added;
}

static bool add_move(struct run *run, const struct statement *move)
{
    struct generator *generator = (struct generator *)run;
    return !is_steered(generator) || board_add_move(&generator->board, move);
}

static bool put(struct run *run, const struct statement *statement)
{
    return !is_steered((struct generator *)run) || steer_put(run, statement);
}

static bool answer(struct run *run, const struct statement *statement)
{
    struct generator *generator = (struct generator *)run;
    if (!board_check_graph(&generator->board))
        return run->scope.error->status == GRUNDY_BAD_INPUT &&
               fail_unmet(generator, generator->board.started->place, "a graph without a cycle");
    return !is_steered(generator) || steer_answer(run, statement);
}

static bool generate(struct generator *generator, const struct problem *problem,
                     grundy_error *error)
{
    static const struct walker walker = {{[DO_READ] = read_line,
                                          [DO_REQUIRE] = require,
                                          [DO_LET] = let,
                                          [DO_REPEAT] = run_repeat,
                                          [DO_UNTIL] = repeat_until,
                                          [DO_FOR] = run_for,
                                          [DO_IF] = run_if,
                                          [DO_GAME] = start_game,
                                          [DO_EDGE] = add_edge,
                                          [DO_MOVE] = add_move,
                                          [DO_PUT] = put,
                                          [DO_ANSWER] = answer},
                                         run_round};
    const struct settings *settings = generator->settings;
    const struct program *program = problem->program;
    struct snapshot snapshots[MAX_ATTEMPT_DEPTH] = {0};
    generator->snapshots = snapshots;
    generator->board = (struct board){&generator->run, settings, .print = PRINT_MOVE};
    generator->chooser.random = gen_random(&settings->gen);
    generator->chooser.fill = (enum fill)chosen_number(settings->gen.fill, FILL_RANDOM);
    generator->chooser.scale = chosen_number(settings->gen.scale, UINT64_MAX);
    generator->patched = NO_CHOICE;
    generator->sums = calloc(program->nfields + 1, sizeof *generator->sums);
    bool made = (generator->sums || fail_memory(error)) &&
                subtask_find(&generator->subtask, program, settings, error) &&
                run_open(&generator->run, problem, &walker, settings, error) &&
                make_attempts(generator, (struct attempt){program->statements, NULL, 0, UINT64_MAX,
                                                          NULL, true});
    if (generator->is_unmet) {
        fail_in(&generator->run.scope, generator->unmet.place,
                "many draws did not give %s; build that into the ranges, or change the options",
                generator->unmet.what);
        error->status = GRUNDY_OUT_OF_REACH;
    }
    for (size_t i = 0; i < MAX_ATTEMPT_DEPTH; i++) {
        values_free(snapshots[i].values, program->nvariables);
        free(snapshots[i].sums);
    }
    generator->snapshots = NULL;
    board_close(&generator->board);
    run_close(&generator->run);
    free(generator->sums);
    buffer_free(&generator->digits);
    buffer_free(&generator->put_origins);
    sparse_table_free(&generator->edges);
    return made;
}

bool problem_generate(const struct problem *problem, const struct settings *settings,
                      struct sink *sink, grundy_error *error)
{
    struct generator generator = {.settings = settings, .sink = sink, .max_wasted = MAX_WASTED};
    bool made = generate(&generator, problem, error) &&
                sink_write(sink, generator.text.bytes, generator.text.nbytes, error);
    buffer_free(&generator.text);
    buffer_free(&generator.chooser.tape);
    return made;
}

bool problem_sample(const struct problem *problem, const struct settings *settings, bool replays,
                    struct drawn_input *sample, grundy_error *error)
{
    sample->text.nbytes = sample->extents.nbytes = 0;
    sample->tape.nbytes = replays ? sample->tape.nbytes : 0;
    struct generator generator = {.settings = settings,
                                  .chooser = {sample->tape, .is_replay = replays},
                                  .text = sample->text,
                                  .extents = replays ? &sample->extents : NULL,
                                  .max_wasted = MAX_WASTED_ON_SAMPLE >> settings->work_shift / 2};
    bool made = generate(&generator, problem, error);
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
