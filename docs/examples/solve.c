/* Build: cc solve.c $(pkg-config --cflags --libs grundy) */
#include <grundy.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static int print(void *stream, const char *bytes, size_t nbytes)
{
    return fwrite(bytes, 1, nbytes, stream) < nbytes;
}

int main(void)
{
    const uint64_t heaps[] = {7, 2};
    const char *queries = "7 2\n2 2\n700000000000000000000000000005 1\n";
    const char *options[] = {"print", "grundy", NULL};
    grundy_game *game = NULL;
    grundy_answer answer = {0};
    grundy_period period = {0};
    grundy_error error;

    grundy_status status = grundy_open(&game, "sub:2,5", NULL, NULL, &error);
    if (status == GRUNDY_OK)
        status = grundy_solve(game, heaps, 2, &answer, &error);
    if (status == GRUNDY_OK)
        status = grundy_find_period(game, GRUNDY_VALUES, &period, &error);
    if (status == GRUNDY_OK) {
        printf("value %" PRIu64 ", move %s, period %" PRIu64 "\n", answer.value, answer.move,
               period.period[0]);
        status = grundy_eval_buffer(game, queries, strlen(queries), options, print, stdout, NULL,
                                    &error);
    }
    if (status != GRUNDY_OK)
        (void)fprintf(stderr, "%s\n", error.message);
    grundy_close(game);
    return status != GRUNDY_OK;
}
