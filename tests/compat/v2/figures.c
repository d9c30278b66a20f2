#include "../v1/expect.h"
#include "perfcore.hpp"

static PERFCORE_STORAGE(PERFCORE_DEFAULT_STORAGE_BYTES) parser_storage;
static PERFCORE_STORAGE(PERFCORE_PROFILE_BYTES(8)) profile_storage;
static PERFCORE_STORAGE(PERFCORE_STACKS_BYTES(8)) stack_storage;

static perfcore_control_t on_stack(void* context, const perfcore_whole_stack_t* stack) {
    *(uint32_t*)context += perfcore_whole_stack_decimals(stack);
    return PERFCORE_CONTROL_PROCEED;
}

int main(void) {
    static const char folded[] = "main;emit 30\nmain;lex 12.5\n";
    uint32_t decimals = 0;
    perfcore_parser_t* parser =
        perfcore_init(&parser_storage, sizeof parser_storage, NULL, 0, NULL, PERFCORE_FORMAT_FOLDED);
    perfcore_profile_t* costs = perfcore_add_profile(parser, &profile_storage, sizeof profile_storage, NULL);
    perfcore_add_stacks(parser, &stack_storage, sizeof stack_storage, on_stack, &decimals, PERFCORE_GRAPH_ORDER_ASSUMED,
                        PERFCORE_GRAPH_MODE_GRAPH);
    perfcore_parse(parser, folded, sizeof folded - 1);
    EXPECT(decimals == 1 && perfcore_profile_decimals(costs) == 1 && perfcore_profile_unlisted(costs) == 0);
    EXPECT(perfcore_profile_find(costs, "emit").most_self.value == 300);
    return failures;
}
