// perfcore fold: one line for each stack, in the order of `LC_ALL=C sort`.
#include "commands/commands.hpp"
#include "commands/stack_view.hpp"
#include "io/escape.hpp"
#include "model/child_index.hpp"

namespace perfcore_tool {
namespace {

/// Every line repeats its whole stack, so a small, deep input could ask for more text than a disk holds.
constexpr uint64_t most_output_bytes = uint64_t{2} << 30;

std::string folded_name(std::string_view name) {
    std::string text = printable(name, stray_bytes::spelled);
    std::replace(text.begin(), text.end(), ';', ':');
    const bool reads_as_comment = text.compare(0, 2, "# ") == 0 && text.find(' ', 2) != std::string::npos;
    return reads_as_comment ? '[' + text + ']' : text;
}

/// Whether a reader would take a stack's line for a comment, since no separator follows its `#`. It gets brackets.
bool passes_for_comment(const call_tree& tree, node_id node) {
    return tree.parent(node) == node_id::root && tree.text(node).substr(0, 1) == "#";
}

/// Stacks whose names come out the same are merged.
call_tree with_folded_names(call_tree tree) {
    bool any_changes = false;
    for (uint32_t i = 0; i < tree.name_count() && !any_changes; ++i) {
        any_changes = folded_name(tree.text(name_id{i})) != tree.text(name_id{i});
    }
    for (uint32_t i = 1; i < tree.size() && !any_changes; ++i) any_changes = passes_for_comment(tree, node_id{i});
    if (!any_changes) return tree;

    call_tree renamed;
    const std::vector<node_id> placed = renamed.graft(tree, [&](name_id name) { return folded_name(tree.text(name)); });
    for (uint32_t i = 1; i < tree.size(); ++i) {
        node_id node = placed[i];
        if (passes_for_comment(renamed, node))
            node = renamed.child(node_id::root, '[' + std::string(renamed.text(node)) + ']');
        renamed.add(node, tree.self(node_id{i}));
    }
    return renamed;
}

uint64_t bytes_of_stacks(const call_tree& tree) {
    std::vector<uint64_t> path_bytes(tree.size());
    uint64_t sum = 0;
    for (uint32_t i = 1; i < tree.size(); ++i) {
        const node_id node{i};
        path_bytes[i] = path_bytes[index_of(tree.parent(node))] + tree.text(node).size() + 1;
        if (tree.self(node) != 0) sum = plus(sum, path_bytes[i]);
    }
    return sum;
}

/// Prints a tree without holding its text. A node's own line and the lines below it sort apart: `a 1`, `a2 1`, `a;b 1`.
class line_printer {
public:
    line_printer(const call_tree& tree, weight_unit unit)
        : tree_(tree),
          unit_(unit),
          totals_(tree.totals()),
          shape_(tree, [this](node_id node) { return totals_[index_of(node)] != 0; }) {}

    void print(console& io) {
        std::string path;
        schedule_children(node_id::root, 0);
        while (!pending_.empty() && !io.reader_is_gone()) {
            const piece next = pending_.back();
            pending_.pop_back();
            path.resize(next.path_bytes);
            path.append(tree_.text(next.node)).append(1, next.separator);
            if (next.separator == ';') {
                schedule_children(next.node, path.size());
            } else {
                append_weight(io.buffer() += path, next.node);
                io.print("\n");
            }
        }
    }

private:
    struct piece {
        size_t path_bytes;
        node_id node;
        char separator;  ///< A space before the node's own weight, or a semicolon before its children.
    };

    void append_weight(std::string& out, node_id node) const { out += bare_text({tree_.self(node), unit_}); }

    void schedule_children(node_id parent, size_t path_bytes) {
        const auto first = static_cast<ptrdiff_t>(pending_.size());
        for (const node_id child : shape_.children(parent)) {
            const child_index::range below = shape_.children(child);
            if (tree_.self(child) != 0) pending_.push_back({path_bytes, child, ' '});
            if (below.first != below.last) pending_.push_back({path_bytes, child, ';'});
        }
        std::sort(pending_.begin() + first, pending_.end(),
                  [this](const piece& left, const piece& right) { return precedes(right, left); });
    }

    bool precedes(const piece& left, const piece& right) const {
        const std::string_view left_name = tree_.text(left.node);
        const std::string_view right_name = tree_.text(right.node);
        const size_t common = std::min(left_name.size(), right_name.size());
        const int order = left_name.compare(0, common, right_name, 0, common);
        return order != 0 ? order < 0 : rest_of(left, common) < rest_of(right, common);
    }

    std::string rest_of(const piece& line, size_t skipped) const {
        std::string rest = std::string(tree_.text(line.node).substr(skipped)) + line.separator;
        if (line.separator == ' ') append_weight(rest, line.node);
        return rest;
    }

    const call_tree& tree_;
    weight_unit unit_;
    std::vector<uint64_t> totals_;
    child_index shape_;
    std::vector<piece> pending_;
};

}  // namespace

void print_fold(const options& given, console& io) {
    capture_detail detail;
    detail.names_as_printed = detail.only_stacks = true;
    capture read = read_capture(given.files.front(), given.reading, io, detail);
    require_stacks(read);
    apply_direction(read, given);
    const call_tree tree = with_folded_names(std::move(read.stacks));
    if (bytes_of_stacks(tree) > most_output_bytes) {
        throw failure(read.file + ": its stacks would fold to over 2 GiB of text; try top, tree or flame");
    }
    line_printer(tree, read.unit).print(io);
}

}  // namespace perfcore_tool
