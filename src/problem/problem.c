#include "problem/problem.h"

#include <stdlib.h>

#include "games/rules/rules.h"

static bool check_game(struct problem *problem, const struct statement *statement,
                       grundy_error *error)
{
    const struct game_line *game = &statement->game;
    const struct ranges_opener *opener = NULL;
    problem->has_draws |= game->draws;
    if (game->kind == GAME_NAMED &&
        !problem->games.look_up(game->text.parts->bytes, &opener, error))
        return error_place(error, statement->place);
    problem->openers[statement->index] = game->amounts ? opener : NULL;
    return true;
}

/* The next line of the same game, if the text shows one. */
static bool check_next_move(const struct problem *problem, const struct statement *move,
                            grundy_error *error)
{
    const struct statement *next = move->next;
    while (next && !statement_has(next, 1U << DO_GAME | 1U << DO_MOVE))
        next = next->next;
    return !next || next->kind != DO_MOVE || next->move.is_on_arrays == move->move.is_on_arrays ||
           fail_mixed_lines(problem->program, next->place, error);
}

static bool check_put_arrays(const struct statement *put, grundy_error *error)
{
    for (const struct expression *item = put->expression; item; item = item->next)
        if (!is_array(item))
            return fail_at(error, item->place,
                           "this is a number, but the game's components are arrays; write [x]");
    return true;
}

/* `kinds` has a bit for each kind of game that the file starts. */
static bool check_statement(struct problem *problem, const struct statement *statement,
                            unsigned kinds, grundy_error *error)
{
    switch (statement->kind) {
    case DO_GAME:
        return check_game(problem, statement, error);
    case DO_EDGE:
        return kinds >> GAME_GRAPH & 1 ||
               fail_at(error, statement->place, "an edge needs a line above it: game graph");
    case DO_MOVE:
        return kinds >> GAME_RULES & 1
                   ? check_next_move(problem, statement, error)
                   : fail_at(error, statement->place, "a move needs a line above it: game rules");
    case DO_ANSWER:
        return kinds ||
               fail_at(error, statement->place, "an answer needs a game; add a line: game NAME");
    default:
        return true;
    }
}

static bool check_statements(struct problem *problem, grundy_error *error)
{
    const struct statement **all = problem->shortcuts.all;
    unsigned kinds = 0;
    unsigned moves = 0; /* a bit for those on counters, and the next for those on arrays */
    for (size_t i = 0; i < problem->program->nstatements; i++) {
        kinds |= all[i]->kind == DO_GAME ? 1U << all[i]->game.kind : 0;
        moves |= all[i]->kind == DO_MOVE ? 1U << all[i]->move.is_on_arrays : 0;
    }
    const bool has_only_arrays = kinds == 1U << GAME_RULES && moves == 2;
    for (size_t i = 0; i < problem->program->nstatements; i++)
        if (!check_statement(problem, all[i], kinds, error) ||
            (has_only_arrays && all[i]->kind == DO_PUT && !check_put_arrays(all[i], error)))
            return error_name_file(error, problem->program->name);
    return true;
}

struct problem *problem_open(struct program *program, struct game_source games, grundy_error *error)
{
    struct problem *problem = program ? calloc(1, sizeof *problem) : NULL;
    if (!problem) {
        if (program)
            fail_memory(error);
        program_free(program);
        return NULL;
    }
    problem->program = program;
    problem->games = games;
    problem->openers = calloc(program->nstatements, sizeof(const struct ranges_opener *));
    if (!problem->openers || !shortcuts_find(&problem->shortcuts, program))
        fail_memory(error);
    else if (check_statements(problem, error))
        return problem;
    problem_close(problem);
    return NULL;
}

void problem_close(struct problem *problem)
{
    if (!problem)
        return;
    shortcuts_free(&problem->shortcuts);
    program_free(problem->program);
    free(problem->openers);
    free(problem);
}
