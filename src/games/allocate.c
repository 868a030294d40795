#include "games/allocate.h"

#include <stdlib.h>

#include "base/platform.h"
#include "games/search/searched.h"

static void choose_rule(struct game *game)
{
    const struct game_class *class = game->class;
    const struct settings *settings = &game->settings;
    game->sum_rule = class->sum_rule ? class->sum_rule : &xor_rule;
    if (settings->misere && class->misere_rule)
        game->sum_rule = class->misere_rule;
    else if (settings->misere || (class->is_formula && settings->solver == SOLVER_TABLE))
        game->whole_rule = &searched_rule;
    else
        game->whole_rule = class->whole_rule;
}

static bool check_draws(const struct game_class *class, const struct settings *settings,
                        grundy_error *error)
{
    if (settings->draws && !class->has_draws)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "only graph games have draws; leave out --draws, or a problem's word draws");
    return !settings->draws || !settings->misere ||
           fail(error, GRUNDY_BAD_ARGUMENT,
                "draws are solved for normal play only; leave out --draws or --misere");
}

void *game_allocate(size_t nbytes, const struct game_class *class, const struct settings *settings,
                    grundy_error *error)
{
    static const char *const columns[] = {"n"};
    if (!check_draws(class, settings, error))
        return NULL;
    struct game *game = calloc(1, nbytes);
    if (!game) {
        fail_memory(error);
        return NULL;
    }
    game->class = class;
    game->settings = *settings;
    game->nsteps = nbytes;
    game->width = 1;
    game->move_length = class->notation->has_parts ? 3 : 2;
    game->columns = columns;
    platform_init_lock(&game->lock);
    choose_rule(game);
    return game;
}
