/* Judges' files. The first two bytes choose the format and mode, and the chunk size. */
#include "fuzz.h"
#include "judges/judge.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t nbytes)
{
    if (nbytes < 2)
        return 0;
    struct settings settings = fuzz_settings();
    settings.print = bytes[0] / 64U;
    struct grundy_game game = {.judge = &judges[bytes[0] % (JUDGE_CHESS_GAME + 1)]};
    compare_kernels(&game, settings, 40 + 16U * bytes[1], bytes + 2, nbytes - 2);
    return 0;
}
