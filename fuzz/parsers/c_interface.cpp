// The parser as a C program sees it: through the perfcore_* functions alone.
#include <type_traits>

#include "../harness/buffer.hpp"
#include "any_parser.hpp"
#include "perfcore.hpp"

namespace fuzz {
namespace {

class c_parser final : public any_parser {
public:
    c_parser(uint8_t expected_format, parser_user& user) : user_(user), storage_(perfcore_storage_size()) {
        const perfcore_callbacks_t callbacks = {relay<kind::section>, relay<kind::symbol>,    relay<kind::sample>,
                                                relay<kind::frame>,   relay<kind::stack_end>, relay<kind::duration>,
                                                relay<kind::note>,    relay<kind::problem>};
        parser_ = perfcore_init(storage_.data(), storage_.size(), &callbacks, sizeof callbacks, this, expected_format);
        require(parser_ != nullptr, "perfcore_storage_size() is enough");
    }

    position feed(const char* data, size_t size) override { return after(perfcore_feed(parser_, data, size)); }
    position flush() override { return after(perfcore_flush(parser_)); }
    position gap() override { return after(perfcore_gap(parser_)); }
    position finish() override { return after(perfcore_finish(parser_)); }
    void reset() override { perfcore_reset(parser_); }
    std::string_view storage() const override { return {storage_.data(), storage_.size()}; }
    capacities limits() const override { return {perfcore::default_config::columns, perfcore::default_config::tasks}; }

private:
    position after(perfcore_status_t status) const {
        return {static_cast<uint8_t>(status), perfcore_consumed(parser_), perfcore_offset(parser_),
                perfcore_line(parser_), perfcore_problems(parser_)};
    }

    template <kind Kind, class Event>
    static perfcore_control_t relay(void* context, const Event* delivered) {
        c_parser& self = *static_cast<c_parser*>(context);
        self.copy_.begin(Kind);
        self.copy(delivered);
        return self.user_.on_event(self.copy_);
    }

// A field is named as its accessor is, and frames and durations have the same ones under two prefixes.
#define PUT(type, accessor) put(field::accessor, perfcore_##type##_##accessor(e))
#define PUT_TRACED(type) PUT(type, line), PUT(type, cpu), PUT(type, pid), PUT(type, comm), PUT(type, time_ns)
#define PUT_FUNCTION(type) PUT(type, name), PUT(type, name_is_cut), PUT(type, dso), PUT(type, depth)
#define PUT_CALL(type) PUT_TRACED(type), PUT_FUNCTION(type), PUT(type, task), PUT(type, track)

    void copy(const perfcore_section_t* e) {
        PUT(section, line), PUT(section, format), PUT(section, printer), PUT(section, name), PUT(section, period);
        PUT(section, samples), PUT(section, samples_are_rounded), PUT(section, lost);
        for (size_t i = 0; i < perfcore_section_column_count(e); ++i) {
            add(perfcore_section_column_title(e, i), {}, perfcore_section_column_role(e, i));
        }
    }
    void copy(const perfcore_symbol_t* e) {
        PUT(symbol, line), PUT_FUNCTION(symbol), PUT(symbol, comm), PUT(symbol, address), PUT(symbol, tid);
        PUT(symbol, children), PUT(symbol, self), PUT(symbol, baseline), PUT(symbol, delta);
        PUT(symbol, samples), PUT(symbol, period), PUT(symbol, is_subtotal), PUT(symbol, value), PUT(symbol, unit);
        PUT(symbol, cpu), PUT(symbol, time_ns), PUT(symbol, nanoseconds), PUT(symbol, self_nanoseconds);
        if (perfcore_symbol_level(e) != '\0') PUT(symbol, level);
        for (size_t i = 0; i < perfcore_symbol_column_count(e); ++i) {
            add(perfcore_symbol_column_title(e, i), perfcore_symbol_column_value(e, i),
                perfcore_symbol_column_role(e, i));
        }
    }
    void copy(const perfcore_sample_t* e) {
        PUT_TRACED(sample), PUT(sample, name), PUT(sample, tid), PUT(sample, tgid), PUT(sample, period);
        PUT(sample, payload), PUT(sample, reason), PUT(sample, heading);
    }
    void copy(const perfcore_frame_t* e) {
        PUT_CALL(frame), PUT(frame, percent), PUT(frame, count), PUT(frame, address), PUT(frame, offset);
        PUT(frame, inlined), PUT(frame, unreliable), PUT(frame, source), PUT(frame, arguments), PUT(frame, caller);
        put(field::frame_kind, perfcore_frame_kind(e));
    }
    void copy(const perfcore_stack_end_t* e) { PUT(stack_end, line), PUT(stack_end, period), PUT(stack_end, comm); }
    void copy(const perfcore_duration_t* e) {
        PUT_CALL(duration), PUT(duration, nanoseconds), PUT(duration, self_nanoseconds), PUT(duration, retval);
        PUT(duration, is_leaf), PUT(duration, is_matched);
    }
    void copy(const perfcore_note_t* e) {
        PUT_TRACED(note), PUT(note, text), PUT(note, lost), PUT(note, reason);
        put(field::note_kind, perfcore_note_kind(e));
    }
    void copy(const perfcore_problem_t* e) {
        PUT(problem, line), PUT(problem, code), PUT(problem, offset);
        const std::string_view message = perfcore_problem_message(e);
        copy_.set_text(field::message, message.data(), message.size());
    }

    void add(perfcore_text_t title, perfcore_text_t value, perfcore_column_role_t role) {
        copy_.add({{title.data, title.size}, {value.data, value.size}, static_cast<uint8_t>(role)});
    }
    void put(field which, perfcore_text_t value) { copy_.set_text(which, value.data, value.size); }
    void put(field which, perfcore_maybe_decimal_t value) {
        if (!value.has_value) return;
        copy_.set_number(which, value.digits);
        copy_.set_number(field::decimals, value.decimals);
    }
    template <class Value>
    void put(field which, Value value) {
        if constexpr (std::is_integral_v<Value>) {
            copy_.set_number(which, value);
        } else if (value.has_value) {
            copy_.set_number(which, value.value);
        }
    }

    parser_user& user_;
    buffer<char> storage_;
    perfcore_parser_t* parser_ = nullptr;
    event copy_;
};

}  // namespace

void c_interface(configuration config, uint8_t expected_format, parser_user& user) {
    require(config == configuration::standard, "the C interface is built with the default configuration");
    c_parser parser(expected_format, user);
    user.drive(parser);
}

}  // namespace fuzz
