#pragma once
#include "graph_rules.hpp"
#include "indexed_iterator.hpp"
#include "weights.hpp"

namespace perfcore {
namespace detail {

/// A frame of the stack being read. The numbers serve a report's call graph, where it is a node.
struct stack_level {
    uint64_t weight;     ///< With all that is below it.
    uint64_t unclaimed;  ///< What the nodes below it have left of that.
    size_t name_end;     ///< Its name starts where that of the level before ends.
    uint32_t branches;
    rules::graph_path path;
    bool is_cut;  ///< A frame after it did not fit.
};

/// The first level is no frame. It has the name of the row, or of the command.
struct stack_values {
    const stack_level* levels;
    const char* names;
    size_t frames;
    bool is_leaf_first;
    rules::stack_ending last;
    decimal weight;
    text event;
    text comm;
};

}  // namespace detail

/// The names of a stack, outermost first. `[...]` stands for frames that a report pruned. It ends with its callback.
class whole_stack {
public:
    using iterator = detail::indexed_iterator<whole_stack, text>;

    explicit whole_stack(const detail::stack_values& values) : values_(values) {}
    whole_stack(const whole_stack&) = delete;
    whole_stack& operator=(const whole_stack&) = delete;

    /// At least 1: with no frames, a row has its own name, and a sample that of its command.
    size_t size() const { return values_.frames + static_cast<size_t>(values_.last); }
    /// Absent past size().
    text operator[](size_t index) const {
        if (index >= size()) return {};
        if (index >= values_.frames)
            return index + 1 == size() ? text(values_.names, values_.levels[0].name_end)
                                       : detail::as_text(rules::gap_name);
        const detail::stack_level* const level =
            values_.levels + (values_.is_leaf_first ? values_.frames - index : index + 1);
        return text(values_.names + level[-1].name_end, level->name_end - level[-1].name_end);
    }
    iterator begin() const { return iterator(*this, 0); }
    iterator end() const { return iterator(*this, size()); }

    /// A period, or a number of samples where the text gives no periods. Add up only those of one event().
    uint64_t weight() const { return values_.weight.digits(); }
    /// Of weight(), for a folded line with a fraction: `12.5` is 125, with 1.
    uint32_t decimals() const { return values_.weight.decimals(); }
    /// Cut to 128 bytes.
    text event() const { return values_.event; }
    /// Cut to 32 bytes.
    text comm() const { return values_.comm; }
    /// Whether the frames that were printed last did not fit: the outermost, where the leaf is printed first.
    bool is_cut() const { return values_.levels[values_.frames].is_cut; }

private:
    const detail::stack_values& values_;
};

}  // namespace perfcore
