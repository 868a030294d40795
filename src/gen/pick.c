#include "gen/pick.h"

#include "automata/automaton.h"
#include "gen/random.h"

enum { MAX_SEARCHED = 1 << 28 /* what the default budget pays for, counting down */ };

bool is_beyond_search(const struct game *game, const uint64_t *component)
{
    const uint64_t most = game->settings.max_heap == MAX_HEAP_UNSET ? MAX_SEARCHED : MAX_HEAP_LIMIT;
    return game->class->find_automaton && !game->is_recognised &&
           !range_holds_all((struct range){0, most}, component, game->width) &&
           !store_get(&game->searched, component, game->width);
}

/* One variable's digits, from the lowest. */
struct row {
    uint8_t low[MAX_DIGITS], high[MAX_DIGITS], digits[MAX_DIGITS];
};

/* A depth-first walk through the automaton, from the highest place. */
struct picking {
    const struct automaton *automaton;
    struct digits digits;
    unsigned nrows, nplaces;
    struct row rows[MAX_WIDTH + 1];
    uint32_t drawn[MAX_DIGITS]; /* the letters to try first */
    struct random random;
    struct hash_table dead_ends;
    bool lacks_memory;
};

static void add_row(struct picking *picking, uint128 low, uint128 high, uint128 drawn)
{
    struct row *row = &picking->rows[picking->nrows++];
    digits_spell(picking->digits, low, row->low);
    digits_spell(picking->digits, drawn, row->digits);
    picking->nplaces =
        (unsigned)larger(picking->nplaces, digits_spell(picking->digits, high, row->high));
}

static uint32_t letter_at(const struct picking *picking, unsigned place)
{
    uint32_t letter = 0;
    for (unsigned i = picking->nrows; i-- > 0;)
        letter = letter * picking->digits.radix + picking->rows[i].digits[place];
    return letter;
}

/* A row has two bits of *ties: its digits so far are those of its low end, and of its high end. */
static bool put_letter(struct picking *picking, unsigned place, uint32_t letter, uint64_t *ties)
{
    for (unsigned i = 0; i < picking->nrows; i++, letter /= picking->digits.radix) {
        struct row *row = &picking->rows[i];
        const uint8_t digit = row->digits[place] = (uint8_t)(letter % picking->digits.radix);
        if ((*ties >> 2 * i & 1 && digit < row->low[place]) ||
            (*ties >> 2 * i & 2 && digit > row->high[place]))
            return false;
        *ties &=
            ~((uint64_t)((digit != row->low[place]) | (digit != row->high[place]) << 1) << 2 * i);
    }
    return true;
}

static bool can_finish(struct picking *picking, uint32_t state, unsigned nplaces, uint64_t ties)
{
    const struct automaton *automaton = picking->automaton;
    const uint64_t key[] = {state, nplaces, ties};
    if (nplaces == 0)
        return automaton->accepts[state];
    if (picking->lacks_memory || hash_table_find(&picking->dead_ends, key, COUNT_OF(key)))
        return false;
    const uint32_t nletters = automaton->nletters;
    const uint64_t turn = random_in(&picking->random, (struct range){0, nletters - 1});
    for (uint32_t i = 0; i <= nletters; i++) {
        const uint32_t letter = i ? (uint32_t)(turn + i) % nletters : picking->drawn[nplaces - 1];
        const uint32_t next = automaton_step(automaton, state, letter);
        uint64_t next_ties = ties;
        if (next != automaton->dead && put_letter(picking, nplaces - 1, letter, &next_ties) &&
            can_finish(picking, next, nplaces - 1, next_ties))
            return true;
    }
    picking->lacks_memory |= !hash_table_add(&picking->dead_ends, key, COUNT_OF(key), 0);
    return false;
}

static uint64_t number_in(const struct picking *picking, const struct row *row)
{
    struct prefix prefix = {0};
    for (unsigned place = picking->nplaces; place-- > 0;)
        prefix = prefix_with(picking->digits, prefix, row->digits[place]);
    return (uint64_t)prefix.value;
}

bool pick_component(const struct proved_automaton *formula, unsigned width,
                    const struct range *ranges, uint64_t value, uint64_t *component,
                    bool *is_picked, grundy_error *error)
{
    struct picking picking = {formula->automaton, .digits = formula->automaton->all->digits};
    const uint128 result =
        formula->kind == FORMULA_OF_PLACES ? digits_weight(picking.digits, value) : value;
    for (unsigned i = 0; i < width; i++) {
        add_row(&picking, ranges[i].low, ranges[i].high, component[i]);
        picking.random = random_branch(picking.random, component[i]);
    }
    if (formula->kind != FORMULA_OF_LOSSES)
        add_row(&picking, result, result, result);
    for (unsigned place = 0; place < picking.nplaces; place++)
        picking.drawn[place] = letter_at(&picking, place);
    *is_picked = can_finish(&picking, 0, picking.nplaces, UINT64_MAX);
    hash_table_free(&picking.dead_ends);
    for (unsigned i = 0; *is_picked && i < width; i++)
        component[i] = number_in(&picking, &picking.rows[i]);
    return !picking.lacks_memory || fail_memory(error);
}

uint64_t losing_value_of(const struct game *game, const struct position *position,
                         const uint64_t *component)
{
    uint64_t own = position->verdict.value;
    if (position->count > game->width)
        game_peek(game, NEED_VALUE, component, &own);
    return position->verdict.value ^ own;
}
