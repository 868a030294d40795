#include "package/formula.h"

#include <inttypes.h>
#include <stdio.h>

enum { FEWEST_ZEROS = 4, MOST_DIGITS = 40, MOST_ITEMS = 40, LEVEL_ATOM = LEVEL_SIGN + 1 };

void put_variable(struct typesetter *setter, unsigned slot)
{
    const char *name = setter->package->game.problem->program->variables[slot].name;
    setter->nmentioned += !setter->is_mentioned[slot];
    setter->is_mentioned[slot] = true;
    sink_put(&setter->page, name[1] ? "\\mathit{" : "");
    put_for_latex(&setter->page, text_of_string(name));
    sink_put(&setter->page, name[1] ? "}" : "");
}

static size_t count_zeros(struct text digits)
{
    size_t nzeros = 0;
    while (nzeros < digits.nbytes && digits.bytes[digits.nbytes - 1 - nzeros] == '0')
        nzeros++;
    return nzeros < FEWEST_ZEROS ? 0 : nzeros;
}

static void put_digits(struct sink *page, struct text digits)
{
    const size_t nzeros = count_zeros(digits);
    const size_t nleading = digits.nbytes - nzeros;
    if (nleading > MOST_DIGITS)
        sink_put(page, "%.*s\\ldots \\textrm{ (%zu digits)}", MOST_DIGITS, digits.bytes,
                 digits.nbytes);
    else if (nzeros == 0)
        sink_put(page, "%.*s", (int)nleading, digits.bytes);
    else if (nleading == 1 && *digits.bytes == '1')
        sink_put(page, "10^{%zu}", nzeros);
    else
        sink_put(page, "%.*s \\cdot 10^{%zu}", (int)nleading, digits.bytes, nzeros);
}

static void put_number(struct sink *page, int64_t number)
{
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, number);
    sink_put(page, number < 0 ? "-" : "");
    put_digits(page, text_of_string(text + (number < 0)));
}

void put_limit(struct typesetter *setter, struct limit limit)
{
    if (limit.expression)
        put_expression(setter, limit.expression);
    else
        put_digits(&setter->page, (struct text){limit.literal.digits, limit.literal.ndigits});
}

static void mention_all(struct typesetter *setter, const struct expression *expression)
{
    for (unsigned slot = 0; slot < setter->package->game.problem->program->nvariables; slot++) {
        if (!setter->is_mentioned[slot] && mentions(expression, slot)) {
            setter->is_mentioned[slot] = true;
            setter->nmentioned++;
        }
    }
}

/* A list's loops have no names in the tree, so it is shown as it was written. */
static void put_as_written(struct typesetter *setter, const struct expression *expression)
{
    const struct text line = source_from(setter->package, expression->place);
    size_t nbytes = 0;
    for (int depth = 0; nbytes < line.nbytes;) {
        const char byte = line.bytes[nbytes++];
        const char *end = byte == '"' || byte == '\''
                              ? memchr(line.bytes + nbytes, byte, line.nbytes - nbytes)
                              : NULL;
        nbytes = end ? (size_t)(end + 1 - line.bytes) : nbytes;
        depth += byte == '[' || byte == '(';
        if ((byte == ']' || byte == ')') && --depth <= 0)
            break;
    }
    mention_all(setter, expression);
    sink_put(&setter->page, "\\texttt{");
    put_for_latex(&setter->page, (struct text){line.bytes, nbytes});
    sink_put(&setter->page, "}");
}

static void put_table(struct sink *page, const struct expression *table)
{
    sink_put(page, "[");
    for (int64_t i = 0; i < table->number && i < MOST_ITEMS; i++)
        sink_put(page, "%s%" PRId64, i ? ", " : "", table->items[i]);
    sink_put(page, table->number > MOST_ITEMS ? ", \\ldots]" : "]");
}

/* Each # is an operand, and each @ one that needs no brackets. */
static const char *const patterns[NOPERATIONS] = {
    [OP_PAIR] = "@ \\ldots @",
    [OP_ITEM] = "{@}_{@}",
    [OP_PART] = "{@}_{@}",
    [OP_JOIN] = "(@ \\frown @)",
    [OP_SAME] = "(@ = @)",
    [OP_COPY] = "@",
    [OP_COUNT] = "@",
    [OP_LEAST] = "\\min(@)",
    [OP_GREATEST] = "\\max(@)",
    [OP_LENGTH] = "|@|",
    [OP_ABS] = "|@|",
    [OP_ISQRT] = "\\lfloor \\sqrt{@} \\rfloor",
    [OP_DIVIDE] = "\\lfloor # / # \\rfloor",
    [OP_NEGATE] = "-#",
    [OP_INVERT] = "{\\sim}#",
    [OP_NOT] = "\\textrm{not } #",
    [OP_ADD] = "# + #",
    [OP_SUBTRACT] = "# - #",
    [OP_MULTIPLY] = "# \\cdot #",
    [OP_REMAINDER] = "# \\bmod #",
    [OP_SHIFT_LEFT] = "# \\ll #",
    [OP_SHIFT_RIGHT] = "# \\gg #",
    [OP_BIT_AND] = "# \\mathbin{\\&} #",
    [OP_BIT_OR] = "# \\mathbin{|} #",
    [OP_BIT_XOR] = "# \\oplus #",
    [OP_EQUAL] = "# = #",
    [OP_UNEQUAL] = "# \\ne #",
    [OP_LESS] = "# < #",
    [OP_AT_MOST] = "# \\le #",
    [OP_GREATER] = "# > #",
    [OP_AT_LEAST] = "# \\ge #",
    [OP_AND] = "# \\textrm{ and } #",
    [OP_OR] = "# \\textrm{ or } #",
};

static unsigned level_of(const struct expression *expression)
{
    const enum level level = operations[expression->operation].level;
    if (expression->operation == OP_NUMBER)
        return expression->number != 0 && expression->number % 10000 == 0 ? LEVEL_PRODUCT
                                                                          : LEVEL_ATOM;
    return level == LEVEL_FUNCTION || expression->operation == OP_DIVIDE ? LEVEL_ATOM : level;
}

/* Operators bind from the left, but comparisons do not. */
static bool needs_brackets(const struct expression *whole, const struct expression *operand,
                           bool is_first)
{
    const unsigned level = operations[whole->operation].level;
    return level_of(operand) < level + (!is_first || level == LEVEL_COMPARISON);
}

static void put_pattern(struct typesetter *setter, const char *pattern,
                        const struct expression *expression)
{
    for (bool is_first = true; *pattern; pattern++) {
        if (*pattern != '#' && *pattern != '@') {
            sink_put(&setter->page, "%c", *pattern);
            continue;
        }
        const struct expression *operand = is_first ? expression->left : expression->right;
        const bool has_brackets = *pattern == '#' && needs_brackets(expression, operand, is_first);
        sink_put(&setter->page, has_brackets ? "(" : "");
        put_expression(setter, operand);
        sink_put(&setter->page, has_brackets ? ")" : "");
        is_first = false;
    }
}

void put_expression(struct typesetter *setter, const struct expression *expression)
{
    const enum operation operation = expression->operation;
    if (operation == OP_NUMBER) {
        put_number(&setter->page, expression->number);
    } else if (operation == OP_VARIABLE || operation == OP_ARRAY) {
        put_variable(setter, expression->slot);
    } else if (operation == OP_TABLE) {
        put_table(&setter->page, expression);
    } else if (patterns[operation]) {
        put_pattern(setter, patterns[operation], expression);
    } else if (operations[operation].spelling && operation != OP_PARENTS) {
        sink_put(&setter->page, "\\mathrm{%s}", operations[operation].spelling);
        put_pattern(setter, expression->right ? "(@, @)" : "(@)", expression);
    } else {
        put_as_written(setter, expression);
    }
}
