// This compiles as it is. With any one of the MISTAKE_ macros defined it must not, and the compiler must print
// what follows `says:`.
#include "perfcore.hpp"

namespace {

struct calls : perfcore::handler {
#if defined(MISTAKE_EVENT_BY_VALUE)
    void on_duration(perfcore::duration) {}
#elif defined(MISTAKE_EVENT_NOT_CONST)
    void on_duration(perfcore::duration&) {}
#elif defined(MISTAKE_EVENT_BY_POINTER)
    void on_duration(const perfcore::duration*) {}
#elif defined(MISTAKE_OTHER_EVENT)
    void on_duration(const perfcore::frame&) {}
#elif defined(MISTAKE_NO_EVENT)
    void on_duration() {}
#elif defined(MISTAKE_EXTRA_PARAMETER)
    void on_duration(const perfcore::duration&, int) {}
#elif defined(MISTAKE_RETURNS_BOOL)
    bool on_duration(const perfcore::duration&) { return true; }
#elif defined(MISTAKE_RETURNS_STATUS)
    perfcore::status on_duration(const perfcore::duration&) { return perfcore::status::ok; }
#elif defined(MISTAKE_PRIVATE_CALLBACK)
private:
    void on_duration(const perfcore::duration&) {}
#elif defined(MISTAKE_EVENT_KEPT)
    void on_duration(const perfcore::duration& call) { new perfcore::duration(call); }
#elif defined(MISTAKE_CALLBACK_OF_A_FORMAT_LEFT_OUT)
    void on_symbol(const perfcore::sample&) {}
#elif defined(MISTAKE_NO_CALLBACK)  // says: is one misspelt?
    void on_duraton(const perfcore::duration&) {}
#elif defined(MISTAKE_LIKELY_SLIP)  // says: did you mean on_duration?
    void on_frame(const perfcore::frame&) {}
    void on_durations(const perfcore::duration&) {}
#else
    void on_duration(const perfcore::duration& /*unused*/) {}
#endif
};

struct stated : perfcore::handler_of<perfcore::frame, perfcore::note> {
    static void on_frame(const perfcore::frame& /*unused*/) {}
#if !defined(MISTAKE_STATED_EVENT_NOT_TAKEN)
    void on_note(const perfcore::note& /*unused*/) {}
#endif
};

#if defined(MISTAKE_NOT_DERIVED)
struct rows {
#else
struct rows : perfcore::handler {
#endif
    void on_symbol(const perfcore::symbol& /*unused*/) {}
};

struct overloads {
    void operator()(const perfcore::frame& /*unused*/) const {}
#if defined(MISTAKE_OVERLOAD_NOT_CONST)
    void operator()(perfcore::duration&) {}
#elif defined(MISTAKE_OVERLOAD_RVALUE)
    void operator()(perfcore::duration&&) {}
#elif defined(MISTAKE_OVERLOAD_BY_VALUE)
    void operator()(perfcore::duration) const {}
#elif defined(MISTAKE_OVERLOAD_BY_POINTER)
    void operator()(const perfcore::duration*) {}
#else
    void operator()(const perfcore::duration& /*unused*/) {}
    void operator()(int /*no event*/) {}
#endif
};

struct config : perfcore::small_config {
#if defined(MISTAKE_LINE_TOO_SHORT)
    static constexpr uint32_t line_bytes = 63;
#elif defined(MISTAKE_LINE_TOO_LONG)
    static constexpr uint32_t line_bytes = 32768;
#elif defined(MISTAKE_MISSPELT_CAPACITY)  // says: did you mean line_bytes?
    static constexpr uint32_t line_size = 512;
#endif
};

}  // namespace

uint64_t use_values(const perfcore::duration& call, const perfcore::symbol& row, const perfcore::function_cost& cost) {
#if defined(MISTAKE_ABSENT_AS_ZERO)  // says: .value_or(0)
    return call.nanoseconds();
#elif defined(MISTAKE_ABSENT_AS_OTHER_NUMBER)   // says: .value_or(0)
    const double time = call.nanoseconds();
#elif defined(MISTAKE_ABSENT_IN_ARITHMETIC)     // says: .value_or(0)
    return call.nanoseconds() / 1000;
#elif defined(MISTAKE_ABSENT_IN_DIFFERENCE)     // says: .value_or(0)
    return call.nanoseconds() - call.self_nanoseconds();
#elif defined(MISTAKE_ABSENT_AS_INDEX)          // says: .value_or(0)
    return "0123"[call.cpu()];
#elif defined(MISTAKE_ABSENT_FIGURE_AS_NUMBER)  // says: .value_or(0)
    return cost.total();
#elif defined(MISTAKE_ABSENT_AS_PERCENTAGE)     // says: .has_value()
    const perfcore::percentage share = row.self();
#elif defined(MISTAKE_ABSENT_AS_FALSE)          // says: .has_value()
    if (call.cpu()) return 1;
#elif defined(MISTAKE_ABSENT_NEGATED)           // says: .has_value()
    if (!call.cpu()) return 1;
#elif defined(MISTAKE_PERCENTAGE_AS_CONDITION)  // says: .has_value()
    if (row.self()) return 1;
#elif defined(MISTAKE_PERCENTAGE_AGAINST_NUMBER)
    if (row.self() > 5) return 1;
#endif
    uint64_t total = call.nanoseconds().value_or(0);
    if (call.cpu() == 0 && row.self().has_value() && cost.total() < 50) total += call.self_nanoseconds();
    return total;
}

void use_parsers() {
    perfcore::parse<config>("", 0, calls());
    perfcore::parse<config>("", 0, rows());
    perfcore::parse<config>("", 0, overloads(), stated());
#if defined(MISTAKE_LAMBDA_TAKES_NO_EVENT)
    perfcore::parse<config>("", 0, [](int) {});
#elif defined(MISTAKE_LAMBDA_EVENT_BY_VALUE)
    perfcore::parse<config>("", 0, [](perfcore::duration) {});
#elif defined(MISTAKE_LAMBDA_RETURNS_BOOL)
    perfcore::parse<config>("", 0, [](const perfcore::duration&) { return true; });
#elif defined(MISTAKE_TEMPORARY_HANDLER)
    const perfcore::parser<calls, config> dangling{calls()};
#else
    perfcore::parse<config>("", 0, [](const perfcore::duration&) {});
#endif
}

#define PERFCORE_CONFIG config
#if defined(MISTAKE_STORAGE_TOO_SMALL)
#define PERFCORE_STORAGE_BYTES 256
#else
#define PERFCORE_STORAGE_BYTES PERFCORE_SMALL_STORAGE_BYTES
#endif
#define PERFCORE_IMPLEMENTATION
#include "perfcore.hpp"  // NOLINT(readability-duplicate-include): the second time provides the C functions.
