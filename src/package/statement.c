/* problem_statement/: the input's lines and limits in words, and room for the story. */
#include <errno.h>
#include <inttypes.h>

#include "package/formula.h"

enum { DEEPEST_LIST = 4 }; /* that LaTeX allows */

static void say(struct typesetter *setter, const char *text)
{
    sink_put(&setter->page, "%s", text);
}

static void say_expression(struct typesetter *setter, const char *before,
                           const struct expression *expression, const char *after)
{
    sink_put(&setter->page, "%s$", before);
    put_expression(setter, expression);
    sink_put(&setter->page, "$%s", after);
}

static void say_variable(struct typesetter *setter, const char *before, unsigned slot,
                         const char *after)
{
    sink_put(&setter->page, "%s$", before);
    put_variable(setter, slot);
    sink_put(&setter->page, "$%s", after);
}

static void say_literally(struct typesetter *setter, struct text text)
{
    say(setter, "\\texttt{");
    put_for_latex(&setter->page, text);
    say(setter, "}");
}

static bool has_limits(struct limits limits)
{
    return limits.low.expression || limits.low.literal.digits;
}

/* `field` is NULL for what `let` or `for` sets. */
static void say_limits(struct typesetter *setter, struct limits limits, unsigned slot,
                       const struct field *field)
{
    const bool is_word = field && field->alphabet;
    say(setter, "$");
    put_limit(setter, limits.low);
    say(setter, is_word ? " \\le |" : " \\le ");
    put_variable(setter, slot);
    say(setter, is_word ? "| \\le " : field && field->count ? "_i \\le " : " \\le ");
    put_limit(setter, limits.high);
    say(setter, "$");
}

static void say_word(struct typesetter *setter, const struct field *field)
{
    say_variable(setter, "a word ", field->slot, " of ");
    if (field->count)
        say_expression(setter, "", field->count, " ");
    say(setter, field->is_distinct ? "distinct characters from " : "characters from ");
    say_literally(setter, text_of_string(field->alphabet->spelling));
}

static void say_array(struct typesetter *setter, const struct field *field)
{
    say_expression(setter, "", field->count,
                   field->is_distinct ? " distinct integers $" : " integers $");
    put_variable(setter, field->slot);
    say(setter, "_1, \\ldots, ");
    put_variable(setter, field->slot);
    say(setter, "_{");
    put_expression(setter, field->count);
    say(setter, "}$");
}

static void say_fields(struct typesetter *setter, const struct statement *read)
{
    static const char *const orders[] = {[ORDER_ANY] = "",
                                         [ORDER_SORTED] = " in non-decreasing order",
                                         [ORDER_INCREASING] = " in increasing order"};
    for (const struct field *field = read->fields; field; field = field->next) {
        if (field->alphabet)
            say_word(setter, field);
        else if (field->count)
            say_array(setter, field);
        else
            say_variable(setter, "an integer ", field->slot, "");
        say(setter, orders[field->order]);
        if (has_limits(field->limits)) {
            say(setter, " (");
            say_limits(setter, field->limits, field->slot, field);
            say(setter, ")");
        }
        say(setter, !field->next ? ".\n" : field->next->next ? ",\n" : " and\n");
    }
    for (const struct field *field = read->fields; field; field = field->next) {
        if (!field->total)
            continue;
        say_variable(setter, field->alphabet ? "The lengths of all " : "The values of all ",
                     field->slot, " in the input add up to ");
        say_expression(setter, "at most ", field->total, ".\n");
    }
}

static void say_rows(struct typesetter *setter, const struct rows_line *rows)
{
    const struct field *first = rows->read->fields;
    say_expression(setter, "", rows->loop->expression, " lines, each with ");
    say_fields(setter, rows->read);
    if (rows->kind == ROWS_DISTINCT)
        say(setter, "No two of these lines are equal.\n");
    if (rows->kind == ROWS_TREE) {
        say_variable(setter, "The edges between ", first->slot, " and ");
        say_variable(setter, "", first->next->slot, " form a tree.\n");
    }
}

static void say_until(struct typesetter *setter, const struct statement *loop)
{
    say(setter, "The following, again and again");
    if (loop->expression)
        say_expression(setter, " (at most ", loop->expression, " times)");
    say(setter, loop->until.count ? ", until a line with \\texttt{" : ", until the input ends:\n");
    for (size_t i = 0; i < loop->until.count; i++)
        sink_put(&setter->page, "%s%" PRId64, i ? " " : "", loop->until.numbers[i]);
    if (loop->until.count)
        say(setter, loop->until.may_be_left_out ? "} or the end of the input:\n" : "}:\n");
}

static bool is_shown(const struct typesetter *setter, const struct statement *statement);

static bool shows_any(const struct typesetter *setter, const struct statement *block)
{
    while (block && !is_shown(setter, block))
        block = block->next;
    return block;
}

/* Of the variables, only those that the input's description needs. */
static bool is_shown(const struct typesetter *setter, const struct statement *statement)
{
    if (statement->kind == DO_LET)
        return setter->is_mentioned[statement->slot];
    if (statement->kind == DO_GAME)
        return statement->game.kind == GAME_GRAPH && !statement->game.draws;
    return statement_has(statement, 1 << DO_READ | 1 << DO_COLUMNS | 1 << DO_REQUIRE) ||
           shows_any(setter, statement->body) || shows_any(setter, statement->otherwise);
}

static void say_statement(struct typesetter *setter, const struct statement *statement)
{
    switch (statement->kind) {
    case DO_READ:
        say(setter, statement->has_line_each ? "On a line each, " : "A line with ");
        say_fields(setter, statement);
        break;
    case DO_COLUMNS:
        say_rows(setter, &statement->rows);
        break;
    case DO_REQUIRE:
        say_expression(setter, "It holds that ", statement->expression, ".\n");
        break;
    case DO_LET:
        say_variable(setter, "Let ", statement->slot, " be ");
        say_expression(setter, "", statement->expression, ".\n");
        break;
    case DO_REPEAT:
        say_expression(setter, "The following, ", statement->expression, " times:\n");
        break;
    case DO_UNTIL:
        say_until(setter, statement);
        break;
    case DO_FOR:
        say_variable(setter, "For each ", statement->sweep.slot,
                     statement->sweep.last ? " from " : " in ");
        say_expression(setter, "", statement->sweep.first, statement->sweep.last ? "" : ":\n");
        if (statement->sweep.last)
            say_expression(setter, " to ", statement->sweep.last, ":\n");
        break;
    case DO_IF:
        say_expression(setter, "If ", statement->expression, ":\n");
        break;
    default:
        say(setter, "The game's graph has no cycle.\n");
    }
}

static void say_block(struct typesetter *setter, const struct statement *block, unsigned depth)
{
    say(setter, depth <= DEEPEST_LIST ? "\\begin{itemize}\n" : "");
    if (!shows_any(setter, block))
        say(setter, "\\item Nothing.\n");
    for (const struct statement *at = block; at; at = at->next) {
        if (!is_shown(setter, at))
            continue;
        say(setter, "\\item ");
        say_statement(setter, at);
        if (at->body || at->kind == DO_IF)
            say_block(setter, at->body, depth + 1);
        if (shows_any(setter, at->otherwise)) {
            say(setter, "\\item Otherwise:\n");
            say_block(setter, at->otherwise, depth + 1);
        }
        if (at->kind == DO_COLUMNS)
            at = at->rows.loop;
    }
    say(setter, depth <= DEEPEST_LIST ? "\\end{itemize}\n" : "\\item That part ends here.\n");
}

static const struct field *field_in(const struct problem *problem, unsigned slot)
{
    const unsigned cell = problem->program->variables[slot].cell;
    for (size_t i = 0; i < problem->program->nstatements; i++) {
        const struct statement *read = problem->shortcuts.all[i];
        for (const struct field *field = read->kind == DO_READ ? read->fields : NULL; field;
             field = field->next)
            if (field->slot == slot || field->slot == cell)
                return field;
    }
    return NULL;
}

static void say_subtask(struct typesetter *setter, const char *subtask)
{
    const struct problem *problem = setter->package->game.problem;
    struct buffer list = {0};
    for (const struct narrowing *at = problem->program->narrowings; at; at = at->next)
        if (!strcmp(at->subtask, subtask) && has_limits(at->limits) &&
            !buffer_append(&list, at, sizeof *at))
            setter->page.errnum = ENOMEM;
    say(setter, "\\item ");
    say_literally(setter, text_of_string(subtask));
    say(setter, list.nbytes ? ": " : ": no further limits.\n");
    const struct narrowing *all = buffer_items(&list);
    for (size_t i = list.nbytes / sizeof *all; i-- > 0;) {
        say_limits(setter, all[i].limits, all[i].slot, field_in(problem, all[i].slot));
        say(setter, i ? ",\n" : ".\n");
    }
    buffer_free(&list);
}

static void say_text(struct typesetter *setter, const char *before, const struct text_form *text)
{
    if (!text->parts)
        return;
    sink_put(&setter->page, "%s``", before);
    for (const struct part *part = text->parts; part; part = part->next) {
        for (const char *at = part->bytes; *at; at += *at == '\n') {
            say_literally(setter, (struct text){at, strcspn(at, "\n")});
            at += strcspn(at, "\n");
            say(setter, *at ? " (a new line) " : "");
        }
        if (part->hole)
            say_expression(setter, "", part->hole, "");
    }
    say(setter, "''.\n");
}

static void say_output(struct typesetter *setter)
{
    const struct problem *problem = setter->package->game.problem;
    for (size_t i = 0; i < problem->program->nstatements; i++) {
        const struct statement *statement = problem->shortcuts.all[i];
        if (statement->kind == DO_PRINT)
            say_text(setter, "Print ", &statement->text);
        if (statement->kind != DO_ANSWER)
            continue;
        const struct text_form *texts = statement->answer.texts;
        say_text(setter, "If the player to move wins, print ", &texts[OUTCOME_WIN]);
        say_text(setter, "Then, for each winning move, print ", &statement->answer.each);
        say_text(setter, "If that player loses, print ", &texts[OUTCOME_LOSS]);
        say_text(setter, "If the game is a draw, print ", &texts[OUTCOME_DRAW]);
    }
    say(setter, setter->package->has_many_answers ? "Any winning move is accepted.\n" : "");
}

static void say_all(struct typesetter *setter)
{
    const struct package *package = setter->package;
    const struct program *program = package->game.problem->program;
    say(setter, "\\problemname{");
    put_for_latex(&setter->page, package->title);
    say(setter, "}\n\n% Tell the story and the rules of the game here.\n\n\\section*{Input}\n\n"
                "The input consists of:\n");
    say_block(setter, program->statements, 1);
    say(setter, "\n\\section*{Output}\n\n");
    say_output(setter);
    if (!program->narrowings)
        return;
    say(setter, "\n\\section*{Subtasks}\n\n\\begin{itemize}\n");
    for (size_t i = 0; i < package->ngroups && *package->groups[i].subtask; i++)
        say_subtask(setter, package->groups[i].subtask);
    say(setter, "\\end{itemize}\n");
}

bool add_statement(struct package *package)
{
    struct typesetter setter = {package, BLANK_PAGE, .nmentioned = 0};
    /* A variable that is mentioned must be explained above, and that may mention others. */
    for (unsigned nknown = UINT_MAX; nknown != setter.nmentioned;) {
        nknown = setter.nmentioned;
        setter.page.pending.text.nbytes = 0;
        say_all(&setter);
    }
    return folder_add_page(&package->folder, "problem_statement", "problem.en.tex", PLAIN_FILE,
                           &setter.page);
}
