#include <memory>
#include <string>
#include <vector>

#include "../harness/hash.hpp"
#include "../harness/require.hpp"
#include "perfcore.hpp"
#include "targets.hpp"

namespace {

using fuzz::require;

struct config : perfcore::full_config {
    static constexpr uint32_t line_bytes = 512;
    static constexpr uint32_t cpus = 8;
    static constexpr uint32_t tasks = 4;
    static constexpr uint32_t call_bytes = 512;
};

constexpr uint32_t open_spans = 4;
constexpr uint32_t waiting_tasks = 3;

uint64_t sum_of(uint64_t left, uint64_t right) { return left + right < left ? UINT64_MAX : left + right; }

/// Checks each event, and reads every byte that it gives.
struct inspector : perfcore::handler {
    void on_section(const perfcore::section& event) {
        has_spans =
            event.format() == perfcore::format::ftrace_events || event.format() == perfcore::format::perf_script;
    }

    void on_sample(const perfcore::sample& event) {
        const char* reached = event.payload().begin();
        for (const perfcore::payload_field& field : event.fields()) {
            require(reached <= field.key().begin() && !field.key().empty() &&
                        field.key().end() < field.value().begin() && field.value().end() <= event.payload().end(),
                    "fields lie in their payload, in order");
            reached = field.value().end();
            const perfcore::maybe<int64_t> number = field.value().as_signed();
            require(number.value() <= 0 || field.value().as_unsigned().value() == static_cast<uint64_t>(number.value()),
                    "a number reads alike with and without a sign");
            hash = fuzz::mix(fuzz::mix(hash, field.value()), field.value().as_hex().value());
        }
    }

    template <class Call>
    void walk_path(const Call& event) {
        size_t level = 0;
        for (const perfcore::text name : event.ancestors()) {
            hash = fuzz::mix(hash, name);
            if (has_spans) require(name == tracks[event.track().value()].at(level), "a span's ancestors are open");
            ++level;
        }
        require(level == event.ancestors().size() && level <= event.depth(), "a call has no more ancestors than depth");
    }

    void on_frame(const perfcore::frame& event) {
        walk_path(event);
        if (!has_spans || event.kind() == perfcore::frame_kind::stack) return;
        require(event.track().value_or(UINT32_MAX) < 2 * open_spans, "a span's track is in range");
        std::vector<std::string>& open = tracks[event.track().value()];
        require(event.depth() <= open.size(), "a span lies in spans that were announced");
        open.resize(event.depth());
        open.emplace_back(event.name().begin(), event.name().end());
    }

    void on_duration(const perfcore::duration& event) {
        walk_path(event);
        hash = fuzz::mix(fuzz::mix(hash, event.name()), event.nanoseconds().value());
        if (!has_spans) return;
        require(event.track().value_or(UINT32_MAX) < 2 * open_spans, "a span's track is in range");
        std::vector<std::string>& open = tracks[event.track().value()];
        require(event.depth() < open.size() && event.name() == open[event.depth()], "a span ends as it began");
        require(event.self_nanoseconds().value() <= event.nanoseconds().value(), "self time is a part of the time");
        open.resize(event.depth());
    }

    void operator()(const perfcore::whole_stack& stack) {
        require(stack.size() != 0, "a stack has a name");
        for (const perfcore::text name : stack) hash = fuzz::mix(fuzz::mix(hash, name), stack.weight());
    }

    void operator()(const perfcore::task_wait& found) {
        require(found.task > 0 && found.track < waiting_tasks, "a wait is that of a task, on a track in range");
        require(found.nanoseconds.has_value() == (found.flaw == perfcore::wait_flaw::none), "a flaw leaves no length");
        hash = fuzz::mix(fuzz::mix(fuzz::mix(hash, found.comm), found.nanoseconds.value()), found.line);
    }

    uint64_t hash = 0;
    bool has_spans = false;
    std::vector<std::string> tracks[2 * open_spans];
};

using tight_profile = perfcore::profile<3, 4>;
using roomy_profile = perfcore::profile<64>;

template <class Profile>
uint64_t self_cost_of(const Profile& costs) {
    uint64_t sum = costs.overflow().self().value_or(0);
    for (const perfcore::function_cost& cost : costs) sum = sum_of(sum, cost.self().value_or(0));
    return sum;
}

void compare(const tight_profile& tight, roomy_profile& roomy) {
    require(self_cost_of(tight) == self_cost_of(roomy), "a full profile loses no cost");
    for (size_t i = 0; i < tight.size(); ++i) {
        require(roomy[i].name().starts_with(tight[i].name()) && roomy[i].total().value() == tight[i].total().value(),
                "what fits in a profile is exact");
    }
    uint64_t last = UINT64_MAX;
    for (const perfcore::function_cost& cost : roomy.sort_by(perfcore::cost_order::self)) {
        require(cost.self().value_or(0) <= last, "a profile sorts");
        last = cost.self().value_or(0);
        require(cost.name_is_cut() || roomy.find(cost.name()).name().data() == cost.name().data(), "a name is found");
    }
}

uint64_t read_in_chunks(std::string_view input, size_t chunk, perfcore::control answer) {
    inspector checks;
    const auto tight = std::make_unique<tight_profile>();
    const auto roomy = std::make_unique<roomy_profile>();
    const auto stacks = std::make_unique<perfcore::stacks<inspector, 6, 96>>(
        checks, static_cast<perfcore::graph_order>(input.size() % 3),
        static_cast<perfcore::graph_mode>(input.size() % 2));
    perfcore::waits<inspector, waiting_tasks> waits(checks);
    auto all = perfcore::combine_handlers([answer](const auto& /*event*/) { return answer; }, checks, *tight, *roomy,
                                          *stacks, waits);
    using paired = perfcore::spans<decltype(all), open_spans, 16>;
    const auto spans = std::make_unique<paired>(all);
    const auto parser = std::make_unique<perfcore::parser<paired, config>>(*spans);

    perfcore::status outcome = perfcore::status::ok;
    while (outcome == perfcore::status::paused || (outcome == perfcore::status::ok && !input.empty())) {
        const perfcore::result fed = parser->feed(input.data(), std::min(chunk, input.size()));
        input.remove_prefix(fed.consumed());
        outcome = fed.status();
    }
    while (parser->finish().status() == perfcore::status::paused) continue;
    waits.finish();

    compare(*tight, *roomy);
    return fuzz::mix(checks.hash, self_cost_of(*roomy));
}

}  // namespace

void fuzz::targets::toolkit(std::string_view input) {
    require(read_in_chunks(input, SIZE_MAX, perfcore::control::proceed) ==
                read_in_chunks(input, 1 + input.size() % 97, perfcore::control::pause),
            "chunks and pauses change nothing");
}
