/* Query files. The first three bytes choose the game, the layout and mode, and the chunk size. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t nbytes)
{
    static const char *const texts[] = {"wand",
                                        "nim",
                                        "sub:2,5",
                                        "sub:squares",
                                        "kayles",
                                        "vector:data/rules/chessboard.txt",
                                        "graph:data/graph.txt"};
    static struct grundy_game games[COUNT_OF(texts)];
    if (nbytes < 3)
        return 0;
    struct settings settings = fuzz_settings();
    struct grundy_game *game = &games[bytes[0] % COUNT_OF(texts)];
    grundy_error error;
    insist(game->game || catalog_open(game, texts[bytes[0] % COUNT_OF(texts)], &settings, &error));
    settings.layout = bytes[1] % (LAYOUT_T_COUNTED + 1U);
    settings.print = bytes[1] / 64U;
    compare_kernels(game, settings, 40 + 16U * bytes[2], bytes + 3, nbytes - 3);
    return 0;
}
