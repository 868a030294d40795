/* Query files. The first bytes choose the game, the layout and mode, the chunk size and an option.
 */
#include "base/options/options.h"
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
    static const char *const options[][2] = {
        {"header", "no"},      {"header", "yes"},  {"columns", "2.."}, {"columns", "a,b"},
        {"columns", "4,1..3"}, {"columns", "1,3"}, {"until", "0"},     {"until", "0 0 1"}};
    static struct grundy_game games[COUNT_OF(texts)];
    if (nbytes < 4)
        return 0;
    struct settings settings = fuzz_settings();
    struct grundy_game *game = &games[bytes[0] % COUNT_OF(texts)];
    grundy_error error;
    insist(game->game || catalog_open(game, texts[bytes[0] % COUNT_OF(texts)], &settings, &error));
    settings.layout = bytes[1] % (LAYOUT_T_COUNTED + 1U);
    settings.print = bytes[1] / 64U;
    const char *const *option = options[bytes[3] % COUNT_OF(options)];
    insist(settings_set(&settings, option[0], option[1], &error));
    compare_kernels(game, settings, 40 + 16U * bytes[2], bytes + 4, nbytes - 4);
    return 0;
}
