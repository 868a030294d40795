#include "batch/query_read.h"

static bool read_token(struct query *query, const struct batch *batch, struct stream *numbers,
                       uint64_t nmissing, bool is_last, grundy_error *error)
{
    bool may_be_last = is_last && nmissing == 1;
    struct token token;
    if (!stream_take(numbers, &token, error))
        return false;
    if (token.kind == TOKEN_LARGE &&
        !(query_fold_next(query, batch, may_be_last, token.place, &numbers->lexer->fold, error) &&
          stream_take(numbers, &token, error)))
        return false;
    if (token.kind == TOKEN_END)
        return query_fail_short(query, query_count(query) + nmissing, token.place, error);
    return query_add(query, batch, may_be_last, &token, error) ||
           error_place(error, stream_place(numbers));
}

bool query_read(struct query *query, const struct batch *batch, struct stream *numbers,
                uint64_t count, bool is_last, grundy_error *error)
{
    while (count > 0) {
        size_t nready = smaller(stream_ready(numbers), count);
        size_t nadded = query_add_in_reach(query, batch, numbers->next, nready);
        if (nadded > 0)
            stream_take_run(numbers, nadded);
        else if (!read_token(query, batch, numbers, count, is_last, error))
            return false;
        count -= larger(nadded, 1);
    }
    return true;
}
