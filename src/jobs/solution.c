/* One position, as a person or a program gives it. */
#include "jobs/jobs.h"
#include "kernels/kernel.h"

static const char *digits_of(const char *text)
{
    return text + (*text == '+');
}

static bool check_given(const struct game *game, struct given_position given, grundy_error *error)
{
    if (!game_has_sums(game) && given.count != game->width)
        return fail(error, GRUNDY_BAD_ARGUMENT, "a position of this game has %u number%s, not %zu",
                    game->width, game->width == 1 ? "" : "s", given.count);
    for (size_t i = 0; given.texts && i < given.count; i++) {
        const char *digits = digits_of(given.texts[i]);
        if (!*digits || digits[strspn(digits, "0123456789")])
            return fail(error, GRUNDY_BAD_ARGUMENT,
                        "'%.60s' is not a whole number of 0 or more; give each number on its own, "
                        "in plain digits",
                        given.texts[i]);
    }
    return true;
}

/* Numbers of 2^64 or more get stand-ins. */
static bool parse(struct game *game, enum need need, struct given_position given,
                  struct buffer *numbers, grundy_error *error)
{
    const struct kernel *kernel = kernel_for(game->settings.isa);
    struct fold fold = {0};
    numbers->nbytes = 0;
    for (size_t i = 0; i < given.count; i++) {
        const char *digits = digits_of(given.texts[i]);
        uint64_t number = 0;
        while (!fold_number(&fold, kernel->fold_digits, digits, strlen(digits), &number)) {
            uint64_t modulus = 0;
            if (!game_modulus(game, need, &modulus, error))
                return false;
            fold_set(&fold, modulus);
        }
        if (!buffer_push(numbers, number))
            return fail_memory(error);
    }
    return true;
}

static bool solve_for(struct game *game, enum need need, struct given_position given,
                      struct buffer *storage, struct position *position, grundy_error *error)
{
    if (given.texts && !parse(game, need, given, storage, error))
        return false;
    return position_evaluate(game, given.texts ? buffer_numbers(storage) : given.numbers,
                             given.count, need, position, error);
}

bool position_solve(struct game *game, struct given_position given, struct buffer *storage,
                    struct position *position, grundy_error *error)
{
    return check_given(game, given, error) &&
           (solve_for(game, NEED_VALUE, given, storage, position, error) ||
            (error->status == GRUNDY_OUT_OF_REACH &&
             (given.count == game->width || game->whole_rule) &&
             (!game->whole_rule || game_gives_values(game)) &&
             game_lone_need(game, NEED_OUTCOME) == NEED_OUTCOME &&
             solve_for(game, NEED_OUTCOME, given, storage, position, error)));
}

struct listing {
    const struct game *game;
    grundy_solution *solution;
    bool lacks_memory;
};

static bool keep_move(void *context, const struct play *play)
{
    struct listing *listing = context;
    struct buffer *texts = &listing->solution->texts;
    listing->lacks_memory = !buffer_push(&listing->solution->starts, texts->nbytes) ||
                            !append_play(texts, listing->game, play);
    if (!listing->lacks_memory)
        texts->bytes[texts->nbytes - 1] = 0;
    return !listing->lacks_memory;
}

bool solution_fill(grundy_solution *solution, struct game *game, const struct position *position,
                   bool lists_all, grundy_error *error)
{
    struct listing listing = {game, solution, false};
    solution->outcome = (grundy_outcome)outcome_of(position->verdict);
    solution->has_value = position_has_value(game, position);
    solution->value = solution->has_value ? position->verdict.value : 0;
    return (!lists_all || (position_reach_plays(game, position, error) &&
                           position_count_plays(game, position, &(uint64_t){0}, error))) &&
           (lists_all ? position_each_play : position_best_play)(
               game, position, (struct play_visitor){keep_move, .context = &listing}, error) &&
           (!listing.lacks_memory || fail_memory(error));
}

bool answer_fill(grundy_answer *answer, const struct game *game, const struct position *position,
                 grundy_error *error)
{
    if (position->verdict.draws)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "this position is a draw, which a grundy_answer cannot say; call "
                    "grundy_find_solution");
    struct answers move = {0};
    bool found =
        answer_position(&move, &(struct style){.print = PRINT_MOVE}, game, position, error);
    bool has_value = position_has_value(game, position);
    if (found)
        *answer = (grundy_answer){position->verdict.wins, has_value,
                                  has_value ? position->verdict.value : 0, ""};
    if (found && move.text.nbytes <= sizeof answer->move)
        memcpy(answer->move, move.text.bytes, move.text.nbytes - 1); /* without its line end */
    buffer_free(&move.text);
    return found;
}
