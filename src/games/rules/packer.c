#include "games/rules/rules_game.h"

enum { ARRAY_STEPS = 40, ENTRY_STEPS = 4 };

static bool pack_option(void *context, const uint64_t *list, size_t count)
{
    struct packer *packer = context;
    struct buffer *keys = &packer->keys;
    keys->nbytes = 0;
    meter_charge(packer->scope->meter, ARRAY_STEPS + ENTRY_STEPS * count);
    return pack_list(list, count, keys, packer->scope->error) &&
           packer->taker->take_one(packer->taker->context, buffer_numbers(keys),
                                   buffer_count(keys));
}

bool packer_run(struct packer *packer, const struct rule_list *lines, struct scope *scope,
                const uint64_t *key)
{
    const struct option_taker packing = {pack_option, .context = packer};
    packer->array.nbytes = 0;
    if (!unpack_list(key, packed_nwords(key), &packer->array))
        return fail_memory(scope->error);
    meter_charge(scope->meter, ENTRY_STEPS * packed_length(key));
    packer->scope = scope;
    packer->taker = scope->taker;
    scope->taker = &packing;
    scope->arrays[0].array =
        (struct array){(const int64_t *)buffer_numbers(&packer->array) + 1, packed_length(key)};
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < count_rules(lines); i++)
        goes_on = rule_run(rule_at(lines, i), scope, key);
    scope->taker = packer->taker;
    return goes_on;
}

void packer_free(struct packer *packer)
{
    buffer_free(&packer->array);
    buffer_free(&packer->keys);
}
