// Figures with fractions and bounds, from C11.
#include <string.h>

#include "../v1/expect.h"
#include "figure_inputs.h"
#include "perfcore.hpp"

static PERFCORE_STORAGE(PERFCORE_DEFAULT_STORAGE_BYTES) parser_storage;
static PERFCORE_STORAGE(PERFCORE_PROFILE_BYTES(8)) profile_storage;
static PERFCORE_STORAGE(PERFCORE_STACKS_BYTES(8)) stack_storage;

static perfcore_parser_t* parser_for(perfcore_callbacks_t callbacks, void* context) {
    return perfcore_init(&parser_storage, sizeof parser_storage, &callbacks, sizeof callbacks, context,
                         PERFCORE_FORMAT_AUTOMATIC);
}

static const perfcore_profile_t* profile_of(const char* text) {
    perfcore_parser_t* const parser = parser_for((perfcore_callbacks_t){.on_sample = NULL}, NULL);
    const perfcore_profile_t* const costs =
        perfcore_add_profile(parser, &profile_storage, sizeof profile_storage, NULL);
    EXPECT(perfcore_parse(parser, text, strlen(text)) == PERFCORE_STATUS_OK);
    return costs;
}

static perfcore_control_t on_stack_end(void* twelve_and_a_half, const perfcore_stack_end_t* end) {
    const perfcore_maybe_decimal_t weight = perfcore_stack_end_weight(end);
    *(int*)twelve_and_a_half += weight.has_value && weight.digits == 125 && weight.decimals == 1;
    return PERFCORE_CONTROL_PROCEED;
}

static perfcore_control_t on_stack(void* twelve_and_a_half, const perfcore_whole_stack_t* whole) {
    *(int*)twelve_and_a_half += perfcore_whole_stack_weight(whole) == 125 && perfcore_whole_stack_decimals(whole) == 1;
    return PERFCORE_CONTROL_PROCEED;
}

int main(void) {
    int ends = 0;
    int stacks = 0;
    perfcore_parser_t* const parser = parser_for((perfcore_callbacks_t){.on_stack_end = on_stack_end}, &ends);
    EXPECT(perfcore_add_stacks(parser, &stack_storage, sizeof stack_storage, on_stack, &stacks,
                               PERFCORE_GRAPH_ORDER_ASSUMED, PERFCORE_GRAPH_MODE_GRAPH));
    perfcore_parse(parser, with_fractions, sizeof with_fractions - 1);
    EXPECT(ends == 1 && stacks == 1);

    const perfcore_profile_t* const costs = profile_of(with_fractions);
    EXPECT(perfcore_profile_decimals(costs) == 2 && perfcore_profile_find(costs, "parse").self.value == 1250);
    EXPECT(perfcore_profile_unlisted(profile_of(pruned_report)) == 3332);
    const perfcore_function_cost_t walk = perfcore_profile_find(profile_of(cut_trace), "walk");
    EXPECT(walk.self.value == 2000 && walk.most_self.value == 11000);
    return failures;
}
