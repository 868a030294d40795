#include "formats/position_text.h"

#include "scan/kernel.h"

bool position_check_count(const struct game *game, size_t count, grundy_error *error)
{
    return game_has_sums(game) || count == game->width ||
           fail(error, GRUNDY_BAD_ARGUMENT, "a position of this game has %u number%s, not %zu",
                game->width, game->width == 1 ? "" : "s", count);
}

bool position_parse(struct game *game, enum need lone_need, const char *const *texts, size_t count,
                    uint64_t *numbers, grundy_error *error)
{
    struct kernel kernel = kernel_for(game->settings.isa);
    struct fold fold = {0};
    for (size_t i = 0; i < count; i++) {
        const char *digits = texts[i] + (*texts[i] == '+');
        size_t ndigits = strlen(digits);
        if (ndigits == 0 || kernel.span_digits(digits, ndigits) < ndigits)
            return fail(error, GRUNDY_BAD_ARGUMENT,
                        "'%.60s' is not a whole number of 0 or more; give each number on its own, "
                        "in plain digits",
                        texts[i]);
        while (!fold_number(&fold, kernel.fold_digits, digits, ndigits, &numbers[i])) {
            uint32_t modulus = 0;
            if (!game_modulus(game, count == game->width ? lone_need : NEED_VALUE, &modulus, error))
                return false;
            fold_set(&fold, modulus);
        }
    }
    return true;
}
