/* ordeal-covered: the program, or with `--models RUNS` the models on random bytes. */
#include "models/model.h"
#include "wrap.h"

#include <stdlib.h>

int real_main(int count, char **words) ORD_REAL(main);
int covered_main(int count, char **words) ORD_WRAPPER(main);

static void run_models(uint64_t runs)
{
    ord_model_tally tally = {0};
    for (uint64_t run = 0; run < runs; run++) {
        ord_random random = ord_random_for(0, run);
        uint8_t tape[256];
        for (size_t i = 0; i < sizeof tape; i++)
            tape[i] = (uint8_t)ord_random_below(&random, 256);
        ord_model_lifecycle(tape, sizeof tape, &tally);
        ord_model_traits(tape, sizeof tape, &tally);
        ord_model_patterns(tape, sizeof tape, &tally);
        ord_model_transforms(tape, sizeof tape, &tally);
        ord_model_rewrites(tape, sizeof tape, &tally);
    }
}

int covered_main(int count, char **words)
{
    if (count != 3 || strcmp(words[1], "--models") != 0)
        return real_main(count, words);
    run_models(strtoull(words[2], NULL, 10));
    return 0;
}
