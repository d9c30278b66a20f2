#pragma once
#include "../engine/parser.hpp"
#include "conversions.hpp"
#include "parser.h"

namespace perfcore {
namespace detail {

/// Hands each event to a table of C callbacks.
class c_handler : public handler {
public:
    /// A caller from another release has a shorter or a longer table: only the members that both know are taken.
    c_handler(const perfcore_callbacks_t* table, size_t table_size, void* context) : table_(), context_(context) {
        const size_t member = sizeof(table_.on_section);
        const size_t shared = table_size < sizeof(table_) ? table_size / member * member : sizeof(table_);
        const auto* const from = reinterpret_cast<const unsigned char*>(table);
        auto* const to = reinterpret_cast<unsigned char*>(&table_);
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): it cannot see a pointer as bytes.
        for (size_t i = 0; table != nullptr && i < shared; ++i) to[i] = from[i];
    }

    control on_section(const section& event) const { return call(table_.on_section, &event); }
    control on_symbol(const symbol& event) const { return call(table_.on_symbol, &event); }
    control on_sample(const sample& event) const { return call(table_.on_sample, &event); }
    control on_frame(const frame& event) const { return call(table_.on_frame, &event); }
    control on_stack_end(const stack_end& event) const { return call(table_.on_stack_end, &event); }
    control on_duration(const duration& event) const { return call(table_.on_duration, &event); }
    control on_note(const note& event) const { return call(table_.on_note, &event); }
    control on_problem(const problem& event) const { return call(table_.on_problem, &event); }

private:
    template <class Opaque>
    control call(perfcore_control_t (*callback)(void*, const Opaque*), const void* event) const {
        if (callback == nullptr) return control::proceed;
        return control_of(callback(context_, static_cast<const Opaque*>(event)));
    }

    perfcore_callbacks_t table_;
    void* context_;
};

/// Even a build for size uses the shared engine here, or the implementing file would hold two.
template <class Config>
status run(engine<Config>& reader, span& input, c_handler& target) {
    return run_shared(reader, input, target);
}

/// What a C caller's storage holds.
template <class Config>
struct c_parser {
    c_parser(const c_handler& handler, format expected)
        : last(status::ok, 0, 0, 0, 0), callbacks(handler), reader(callbacks, expected) {}

    /// Stands in for the placement form of <new>, which a bare toolchain may lack.
    static void* operator new(size_t /*size*/, c_parser* storage) { return storage; }  // NOLINT(cert-dcl54-cpp)

    perfcore_status_t keep(const result& outcome) {
        PERFCORE_DETAIL_LIFT_GUARDS(reader);  // nothing destroys this parser
        last = outcome;
        return to_c(outcome.status());
    }
    perfcore_status_t feed(const char* data, size_t size) { return keep(reader.feed(data, size)); }
    perfcore_status_t flush() { return keep(reader.flush()); }
    perfcore_status_t gap() { return keep(reader.gap()); }
    perfcore_status_t finish() { return keep(reader.finish()); }
    void forget() { keep(result(status::ok, 0, 0, 0, 0)); }

    result last;
    c_handler callbacks;
    parser<c_handler, Config> reader;
};

}  // namespace detail
}  // namespace perfcore
