#include "base/plain_options.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/choose_name.h"

enum kind { SWITCH, TEXT, NAMES, NUMBER, SIZE, RANGE, FRACTION };

#define FIELD(member) offsetof(struct settings, member), sizeof((struct settings *)0)->member

static const struct plain_option {
    const char *name;
    enum kind kind;
    size_t offset, nbytes;
} options[] = {
    {"misere", SWITCH, FIELD(misere)},      {"draws", SWITCH, FIELD(draws)},
    {"header", SWITCH, FIELD(header)},      {"all", SWITCH, FIELD(all)},
    {"exact", SWITCH, FIELD(exact)},        {"exact-spaces", SWITCH, FIELD(exact_spaces)},
    {"overview", SWITCH, FIELD(overview)},  {"details", SWITCH, FIELD(details)},
    {"crlf", SWITCH, FIELD(gen.crlf)},      {"slice", TEXT, FIELD(slice)},
    {"subtask", NAMES, FIELD(subtask)},     {"group", NAMES, FIELD(group)},
    {"from", NUMBER, FIELD(from)},          {"to", NUMBER, FIELD(to)},
    {"runs", NUMBER, FIELD(runs)},          {"queries", NUMBER, FIELD(gen.queries)},
    {"cases", NUMBER, FIELD(gen.cases)},    {"seed", NUMBER, FIELD(gen.seed)},
    {"scale", NUMBER, FIELD(gen.scale)},    {"size", SIZE, FIELD(gen.size_nbytes)},
    {"values", RANGE, FIELD(gen.values)},   {"digits", RANGE, FIELD(gen.digits)},
    {"heaps", RANGE, FIELD(gen.heaps)},     {"set-size", RANGE, FIELD(gen.set_size)},
    {"amounts", RANGE, FIELD(gen.amounts)}, {"vertices", RANGE, FIELD(gen.vertices)},
    {"edges", RANGE, FIELD(gen.edges)},     {"losing", FRACTION, FIELD(gen.losing_ppb)},
};

static bool parse_fraction(const char *text, uint64_t *ppb)
{
    char *end = NULL;
    double fraction = strtod(text, &end);
    if (end == text || *end || !(fraction >= 0 && fraction <= 1))
        return false;
    *ppb = ((uint64_t)(fraction * 2 * (double)BILLION) + 1) / 2;
    return true;
}

static bool set_choice(struct choice *choice, const struct plain_option *option, const char *value,
                       grundy_error *error)
{
    static const struct {
        bool (*parse)(const char *text, uint64_t *n);
        const char *wanted;
    } forms[] = {[NUMBER] = {decimal_parse, "a whole number below 2^64"},
                 [SIZE] = {decimal_parse_size, "a size such as 500M or 4G"},
                 [RANGE] = {NULL, "a number or a rising range like 1..100, below 2^64"},
                 [FRACTION] = {parse_fraction, "a fraction from 0 to 1, such as 0.5"}};
    struct range *range = &choice->range;
    choice->given = forms[option->kind].parse ? forms[option->kind].parse(value, &range->low)
                                              : decimal_parse_range(value, range);
    range->high = option->kind == RANGE ? range->high : range->low;
    return choice->given || fail(error, GRUNDY_BAD_ARGUMENT, "--%s cannot be '%.60s'; give %s",
                                 option->name, value, forms[option->kind].wanted);
}

/* A text takes the place of an earlier one, and a name joins the earlier ones. */
static bool set_text(char *text, const struct plain_option *option, const char *value,
                     grundy_error *error)
{
    size_t start = option->kind == NAMES && *text ? strlen(text) + 1 : 0;
    if (!*value)
        return fail(error, GRUNDY_BAD_ARGUMENT, "--%s cannot be empty", option->name);
    if (start + strlen(value) >= option->nbytes)
        return fail(error, GRUNDY_BAD_ARGUMENT, "--%s takes up to %zu bytes", option->name,
                    option->nbytes - 1);
    if (start)
        text[start - 1] = ',';
    return memcpy(text + start, value, strlen(value) + 1);
}

static bool set(void *field, const struct plain_option *option, const char *value,
                grundy_error *error)
{
    static const char *const answers[] = {"no", "yes", NULL};
    unsigned index = 0;
    if (option->kind > NAMES)
        return set_choice(field, option, value, error);
    if (option->kind == SWITCH) {
        bool is_known = choose_name(option->name, value, answers, &index, error);
        *(bool *)field = index;
        return is_known;
    }
    return set_text(field, option, value, error);
}

bool set_plain_option(struct settings *settings, const char *name, const char *value,
                      grundy_error *error)
{
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (!strcmp(name, options[i].name))
            return set((char *)settings + options[i].offset, &options[i], value, error);
    return fail(error, GRUNDY_BAD_ARGUMENT, "there is no option '%.60s'", name);
}

void forget_names(struct settings *settings, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (options[i].kind == NAMES && !strcmp(name, options[i].name))
            *((char *)settings + options[i].offset) = 0;
}
