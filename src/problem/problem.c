#include "problem/problem.h"

#include <stdlib.h>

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
        return kinds >> GAME_RULES & 1 ||
               fail_at(error, statement->place, "a move needs a line above it: game rules");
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
    for (size_t i = 0; i < problem->program->nstatements; i++)
        kinds |= all[i]->kind == DO_GAME ? 1U << all[i]->game.kind : 0;
    for (size_t i = 0; i < problem->program->nstatements; i++)
        if (!check_statement(problem, all[i], kinds, error))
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
