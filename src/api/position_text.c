#include "api/position_text.h"

#include "kernels/dispatch.h"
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
