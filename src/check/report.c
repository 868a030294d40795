#include <inttypes.h>

#include "check/checker.h"

static void show_mistake(const struct checker *checker, const char *input_name, struct sink *sink)
{
    const struct mistake *first = &checker->first;
    if (first->query)
        sink_put(sink, "query %" PRIu64 " is wrong (%s, line %" PRIu64 "): ", first->query,
                 input_name, first->input_line);
    if (*first->expected)
        sink_put(sink, "expected '%s', but ", first->expected);
    if (*first->found || first->is_blank_line)
        sink_put(sink, "line %" PRIu64 " of %s has %s'%s'\n", first->answer_line, checker->name,
                 *first->expected ? "" : "an extra ", first->found);
    else
        sink_put(sink, "%s has no answer for it\n", checker->name);
}

void checker_report(const struct checker *checker, const char *input_name, enum print print,
                    struct sink *sink)
{
    if (checker->nwrong + checker->nextra == 0 && checker->is_spaced_wrongly) {
        sink_put(sink,
                 "wrong: the words are right, but line %" PRIu64
                 " of %s has other white space than `eval` writes\n",
                 checker->words.spacing.nlines + 1, checker->name);
        return;
    }
    if (checker->nwrong + checker->nextra == 0) {
        sink_put(sink, "ok: %" PRIu64 " %s, all right\n", checker->nqueries,
                 checker->nqueries == 1 ? "query" : "queries");
        return;
    }
    show_mistake(checker, input_name, sink);
    if (print == PRINT_COUNT)
        sink_put(sink, "wrong: %" PRIu64 " of the totals' words", checker->nwrong);
    else
        sink_put(sink, "wrong: %" PRIu64 " of %" PRIu64 " answers", checker->nwrong,
                 checker->nqueries);
    if (checker->nextra)
        sink_put(sink, ", and %" PRIu64 " extra", checker->nextra);
    sink_put(sink, "\n");
}

grundy_finding checker_finding(const struct checker *checker)
{
    const struct mistake *first = &checker->first;
    if (checker->nwrong + checker->nextra == 0)
        return checker->is_spaced_wrongly ? GRUNDY_MALFORMED : GRUNDY_RIGHT;
    return first->is_malformed || !(*first->found || first->is_blank_line) ? GRUNDY_MALFORMED
                                                                           : GRUNDY_WRONG;
}
