#pragma once
#include "function_cost.hpp"
#include "kept_text.hpp"

namespace perfcore {
namespace detail {

/// Holds to the first event that is asked for, since the weights of two cannot be added.
class event_choice {
public:
    /// An empty name asks for any.
    void ask_for(text wanted) { wanted_ = name_key::of(wanted); }
    void forget() {
        format_ = format::automatic;
        name_.keep(text());
    }

    bool is_asked_for() const { return wanted_.size() != 0; }
    format chosen_format() const { return format_; }
    rules::weight_unit unit() const { return unit_; }
    text name() const { return name_.get(); }

    bool takes(format kind, rules::weight_unit unit, text printed) {
        const text event = rules::name_of_event(kind, printed);
        const name_key key = name_key::of(event);
        if (format_ != format::automatic) return kind == format_ && unit == unit_ && key == key_;
        if (is_asked_for() && !rules::asks_for_event(wanted_, event)) return false;
        format_ = kind;
        unit_ = unit;
        key_ = key;
        name_.keep(event);
        return true;
    }

private:
    name_key wanted_ = {};
    kept_text<64> name_;
    name_key key_ = {};
    format format_ = format::automatic;
    rules::weight_unit unit_ = rules::weight_unit::none;
};

}  // namespace detail
}  // namespace perfcore
