/* The public functions for one position. */
#include <stdlib.h>

#include "api/call.h"
#include "api/position_text.h"
#include "reports/reports.h"

struct question_asked {
    struct call call;
    struct buffer numbers;
    struct position position;
};

static bool ask(struct question_asked *asked, grundy_game *game, const char *const *options,
                grundy_output output, struct given_position given, const void *result)
{
    struct call *call = &asked->call;
    asked->numbers = (struct buffer){0};
    bool is_sound =
        call_begin(call, game, options, output) && is_given(result, "the result", &call->error) &&
        call_hold(call) &&
        (!given.count || given.texts || is_given(given.numbers, "numbers", &call->error));
    for (size_t i = 0; is_sound && given.texts && i < given.count; i++)
        is_sound = is_given(given.texts[i], "a number", &call->error);
    return is_sound &&
           position_solve(call->held, given, &asked->numbers, &asked->position, &call->error);
}

static grundy_status finish(struct question_asked *asked, bool succeeded, grundy_error *error)
{
    buffer_free(&asked->numbers);
    return call_end(&asked->call, succeeded, error);
}

/* The text has no line end. */
static bool spell_best_move(struct question_asked *asked, struct buffer *text)
{
    struct answers move = {0};
    bool found = answer_position(&move, &(struct style){.print = PRINT_MOVE}, asked->call.held,
                                 &asked->position, &asked->call.error);
    *text = move.text;
    if (found)
        text->bytes[text->nbytes - 1] = 0;
    return found;
}

static grundy_answer answer_of(const struct question_asked *asked)
{
    const struct verdict *verdict = &asked->position.verdict;
    bool has_value = position_has_value(asked->call.held, &asked->position);
    return (grundy_answer){verdict->wins, has_value, has_value ? verdict->value : 0, ""};
}

static grundy_status solve(grundy_game *game, struct given_position given, grundy_answer *answer,
                           grundy_error *error)
{
    struct question_asked asked;
    struct buffer move = {0};
    bool solved = ask(&asked, game, NULL, (grundy_output){0}, given, answer) &&
                  (!asked.position.verdict.draws ||
                   fail(&asked.call.error, GRUNDY_BAD_ARGUMENT,
                        "this position is a draw, which a grundy_answer cannot say; call "
                        "grundy_find_solution")) &&
                  spell_best_move(&asked, &move);
    if (solved)
        *answer = answer_of(&asked);
    if (solved && move.nbytes <= sizeof answer->move)
        memcpy(answer->move, move.bytes, move.nbytes);
    buffer_free(&move);
    return finish(&asked, solved, error);
}

grundy_status grundy_solve(grundy_game *game, const uint64_t *numbers, size_t count,
                           grundy_answer *answer, grundy_error *error)
{
    return solve(game, (struct given_position){count, numbers, NULL}, answer, error);
}

grundy_status grundy_solve_decimal(grundy_game *game, const char *const *numbers, size_t count,
                                   grundy_answer *answer, grundy_error *error)
{
    return solve(game, (struct given_position){count, NULL, numbers}, answer, error);
}

grundy_status grundy_write_solution(grundy_game *game, const char *const *numbers, size_t count,
                                    const char *const *options, grundy_output output,
                                    grundy_error *error)
{
    struct question_asked asked;
    struct call *call = &asked.call;
    bool written =
        ask(&asked, game, options, output, (struct given_position){count, NULL, numbers}, game) &&
        report_position(&call->settings, call->held, &asked.position, &call->sink, &call->error);
    return finish(&asked, written, error);
}

struct grundy_solution {
    grundy_answer answer;
    bool draws;
    struct buffer texts, starts; /* of the moves */
};

struct listing {
    const struct game *game;
    grundy_solution *solution;
    size_t max_nbytes;
    bool lacks_memory;
};

static bool keep_move(void *context, const struct play *play)
{
    struct listing *listing = context;
    struct buffer *texts = &listing->solution->texts;
    char *out = buffer_reserve(texts, listing->max_nbytes);
    listing->lacks_memory = !out || !buffer_push(&listing->solution->starts, texts->nbytes);
    if (listing->lacks_memory)
        return false;
    texts->nbytes = (size_t)(put_play(out, listing->game, play) - texts->bytes);
    texts->bytes[texts->nbytes - 1] = 0;
    return true;
}

static bool list_moves(struct question_asked *asked, grundy_solution *solution)
{
    struct call *call = &asked->call;
    const struct position *position = &asked->position;
    struct listing listing = {
        call->held, solution,
        style_max_nbytes(&(struct style){.print = PRINT_MOVE}, call->held, position->count), false};
    solution->answer = answer_of(asked);
    solution->draws = position->verdict.draws;
    return (!call->settings.all ||
            position_count_plays(call->held, position, &(uint64_t){0}, &call->error)) &&
           (call->settings.all ? position_each_play : position_best_play)(
               call->held, position, (struct play_visitor){keep_move, .context = &listing},
               &call->error) &&
           (!listing.lacks_memory || fail_memory(&call->error));
}

grundy_status grundy_find_solution(grundy_game *game, const char *const *numbers, size_t count,
                                   const char *const *options, grundy_solution **solution,
                                   grundy_error *error)
{
    struct question_asked asked;
    grundy_solution *found = calloc(1, sizeof *found);
    bool solved = ask(&asked, game, options, (grundy_output){0},
                      (struct given_position){count, NULL, numbers}, solution) &&
                  (found ? list_moves(&asked, found) : fail_memory(&asked.call.error));
    if (solution)
        *solution = solved ? found : NULL;
    if (!solved || !solution)
        grundy_solution_free(found);
    return finish(&asked, solved, error);
}

grundy_outcome grundy_solution_outcome(const grundy_solution *solution)
{
    return solution->draws ? GRUNDY_DRAW : solution->answer.wins ? GRUNDY_WIN : GRUNDY_LOSS;
}

bool grundy_solution_value(const grundy_solution *solution, uint64_t *value)
{
    *value = solution->answer.value;
    return solution->answer.has_value;
}

const char *grundy_solution_move(const grundy_solution *solution, size_t index)
{
    return index < buffer_count(&solution->starts)
               ? solution->texts.bytes + buffer_numbers(&solution->starts)[index]
               : NULL;
}

void grundy_solution_free(grundy_solution *solution)
{
    if (solution) {
        buffer_free(&solution->texts);
        buffer_free(&solution->starts);
    }
    free(solution);
}
