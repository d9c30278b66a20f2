#include "readers/report_reader.hpp"

#include <algorithm>

#include "readers/graph_inference.hpp"

namespace perfcore_tool {
namespace {

using perfcore::column_role;

/// Rows and frames are folded in batches of this many, which is far more than it takes to settle their order.
constexpr size_t batch_items = 1 << 18;
constexpr size_t usual_frames = 16;
constexpr size_t most_frames_in_row = 1 << 20;
constexpr uint64_t hundredths_in_all = 10000;
/// Stands for the weight of 100% until the end of a table that does not state it.
constexpr uint64_t provisional_whole = 100000000;

bool first_key_is_symbol(const perfcore::symbol& table) {
    for (size_t i = 0; i < table.column_count(); ++i) {
        const column_role role = table.column_at(i).role();
        if (role == column_role::comm || role == column_role::dso) return false;
        if (role == column_role::symbol) return true;
    }
    return false;
}

perfcore::text text_of(std::string_view view) { return {view.data(), view.size()}; }

perfcore::maybe<perfcore::percentage> percentage_of(double percent) {
    const auto hundredths = static_cast<int32_t>(std::min(rounded(percent * 100), hundredths_in_all));
    return perfcore::maybe<perfcore::percentage>(perfcore::percentage(hundredths));
}

/// The perf top of Linux 2.6 gives its counts two decimals.
std::optional<uint64_t> count_in(std::string_view cell) { return parse_integer(cell.substr(0, cell.find('.'))); }

/// The share of a graph that has no row: that of its first frames with values, or else all.
double share_of_graph(const report_row& row) {
    std::vector<bool> is_below_value(row.graph.size());
    double sum = 0;
    for (size_t i = 0; i < row.graph.size(); ++i) {
        const graph_frame& frame = row.graph[i];
        const bool is_counted = !frame.is_top() && is_below_value[frame.parent];
        is_below_value[i] = is_counted || frame.printed == value_kind::percent;
        if (!is_counted && frame.printed == value_kind::percent) sum += frame.value;
    }
    return sum > 0 ? std::min(sum, 100.0) : 100;
}

}  // namespace

void report_reader::begin_table(const perfcore::section& event, group_member member, const report_header& header) {
    member_index_ = member.index;
    header_keys_ = {header.comm, header.object, header.symbol, {}, {}, !header.symbol.empty()};
    table_ = {};
    table_.printer = event.printer();
    scale_ = perfcore::rules::row_scale(event);
    table_.period = optional_of(scale_.period());
    table_.samples = optional_of(scale_.samples());
    if (event.lost() > 0)
        into_.caution("perf lost " + count_text(event.lost().value()) + " samples, which no figure includes");
    table_.samples_are_rounded = event.samples_are_rounded();
    columns_.reset();
    self_ = children_ = {};
    table_whole_ = table_weight_ = table_rest_ = 0;
    table_percent_ = 0;
}

void report_reader::learn_columns(const perfcore::symbol& first_row) {
    columns_ = {column_of(first_row, column_role::self), column_of(first_row, column_role::children),
                column_of(first_row, column_role::samples), column_of(first_row, column_role::period)};
    columns_->has_cpu = cpu_of(first_row).has_value();
    table_.has_children = columns_->children.has_value();
    into_.has_children = into_.has_children || table_.has_children;
    const bool lacks_first_keys = !header_keys_.comm.empty() || !header_keys_.object.empty();
    table_.sorts_by_symbol_first = !lacks_first_keys && first_key_is_symbol(first_row);
    // Filters, shapes and labels say what they have not found, and a graph may have lost its row's symbol.
    skips_weightless_ = draft_.detail.only_stacks && !draft_.chosen.is_set() && !draft_.given.shape.is_set() &&
                        draft_.given.label == task_label::comm && !table_.sorts_by_symbol_first;
    choose_unit(*columns_);
    count_samples();
}

void report_reader::count_samples() {
    const bool is_first_table = into_.whole == 0;
    const bool is_known = table_.samples && (is_first_table || into_.samples);
    into_.samples = is_known ? std::optional(plus(into_.samples.value_or(0), *table_.samples)) : std::nullopt;
    into_.samples_are_rounded = into_.samples_are_rounded || table_.samples_are_rounded;
}

uint64_t report_reader::weight_of(double percent) const {
    const bool is_stated = table_whole_ == scale_.whole();
    if (!is_stated) return rounded(percent / 100 * static_cast<double>(table_whole_));
    return scale_.weigh(percentage_of(percent)).value();
}

void report_reader::choose_unit(number_columns& columns) {
    using scale_unit = perfcore::rules::weight_unit;
    table_whole_ = scale_.whole().value_or(0);
    if (scale_.unit() == scale_unit::period) {
        into_.unit = weight_unit::period;
    } else if (scale_.unit() == scale_unit::samples) {
        into_.unit = weight_unit::samples;
        columns.weight = columns.samples;
        // A column of samples tells their number better than a rounded header.
        if (table_.samples_are_rounded && columns.samples) table_whole_ = 0;
        if (table_.samples_are_rounded && !columns.samples)
            into_.caution("weights rest on a number of samples that perf has rounded");
    } else {
        into_.unit = weight_unit::hundredths_of_percent;
        into_.caution("the report gives no total for this event, so weights are hundredths of a percent");
    }
    into_.has_own_percentages = columns.self && !table_.period;
    if (!columns.weight && !columns.self) {
        into_.has_self = false;
        into_.caution("the report has no Self or Overhead column");
    }
    if (into_.whole != 0)
        into_.caution("several reports of " + into_.event + " are added up; --section can choose one");
}

void report_reader::read_share(const perfcore::symbol& event, size_t column, share_cell& last) const {
    const std::string_view printed = event.column_at(column).value();
    if (is_same_text(printed, last.printed)) return;
    last.printed = printed;
    last.percent = decimal_in(number_in(event, column, member_index_));
    last.weight = scale_.weigh(percentage_of(last.percent.value_or(0))).value();
}

void report_reader::read_numbers(const perfcore::symbol& event, report_row& row) {
    const number_columns& columns = *columns_;
    const auto count_at = [&](std::optional<size_t> column) {
        const std::optional<uint64_t> count =
            column ? count_in(number_in(event, *column, member_index_)) : std::nullopt;
        return perfcore::maybe<uint64_t>(count.value_or(0), count.has_value());
    };
    if (columns.self) read_share(event, *columns.self, self_);
    if (columns.children) read_share(event, *columns.children, children_);
    const perfcore::maybe<uint64_t> samples = count_at(columns.samples);
    row.children = children_.percent;
    row.samples = optional_of(samples);
    row.weight = scale_.self(count_at(columns.weight), samples, {}).value_or(self_.weight);
    row.self = self_.percent ? *self_.percent : percent_of(row.weight, table_whole_);
}

report_reader::row_keys<std::string_view> report_reader::keys_of(const perfcore::symbol& event,
                                                                 std::string_view name) const {
    auto keys = (subtotals_.empty() ? header_keys_ : subtotals_.back().keys).as<std::string_view>();
    if (const std::string_view comm = event.comm(); !comm.empty()) keys.comm = comm;
    if (event.tid().has_value()) keys.thread = event.tid();
    if (const std::string_view object = event.dso(); !object.empty()) keys.object = object;
    if (columns_->has_cpu || draft_.chosen.records.is_set()) {
        if (const perfcore::maybe<uint32_t> cpu = cpu_of(event); cpu.has_value()) keys.cpu = cpu;
    }
    if (draft_.given.label == task_label::source) {
        for (const char* const title : {"Source File", "Source:Line"}) {
            if (const std::string_view source = cell_titled(event, title); !source.empty()) keys.source = source;
        }
    }
    const bool is_symbol = !name.empty();
    const std::string_view subject = perfcore::rules::subject_of(event);
    if (!subject.empty() && (is_symbol || !keys.subject_is_symbol)) {
        keys.subject = subject;
        keys.subject_is_symbol = is_symbol;
    }
    return keys;
}

void report_reader::add_row(const perfcore::symbol& event) {
    end_row();
    path_.clear();
    const std::string_view name = event.name();
    if (name.empty() && is_placeholder(event)) {
        placeholders_.emplace_back().is_placeholder = true;
        target_ = frame_target::placeholder;
        return;
    }
    if (!columns_) learn_columns(event);
    close_subtotals(event.depth());

    report_row& row = row_.emplace();
    read_numbers(event, row);
    if (!subtotals_.empty()) {
        subtotals_.back().unclaimed = minus(subtotals_.back().unclaimed, row.weight);
        ++subtotals_.back().claims;
    }
    // A group prints the graphs of its first member.
    const frame_target graph_target = member_index_ == 0 ? frame_target::row : frame_target::nothing;
    if (skips_weightless_ && row.weight == 0 && !name.empty() && !event.is_subtotal()) {
        row.subject_is_symbol = true;
        target_ = graph_target;
        return count_row();
    }
    const row_keys<std::string_view> keys = keys_of(event, name);
    if (event.is_subtotal()) {
        subtotals_.push_back({keys.as<std::string>(), event.depth(), row.weight, 0});
        return row_.reset();
    }
    if (draft_.detail.privileges && event.level().has_value()) {
        // An address in no object gets the level of the sample, which may be its callee's.
        const char level = event.level().value();
        draft_.note_privilege(draft_.chosen.function_name(keys.subject), event.dso() == "[unknown]"
                                                                             ? starts_with(keys.subject, "0xffff")
                                                                             : level == 'k' || level == 'g');
    }
    if (event.name_is_cut()) draft_.note_cut_name(draft_.chosen.function_name(keys.subject));
    begin_row(keys);
    if (row_ && row_->subject && keys.subject.size() < name.size() && !draft_.detail.only_stacks)
        sums_for(into_.rows, *row_->subject).is_inlined = true;
    if (row_) target_ = graph_target;
}

/// What a level of a hierarchy has beyond the rows below it was hidden by a limit, and stays with that level.
void report_reader::close_subtotals(uint32_t depth) {
    for (; !subtotals_.empty() && subtotals_.back().depth >= depth; subtotals_.pop_back()) {
        const subtotal& level = subtotals_.back();
        const double rounding = columns_->weight ? 0 : percent_rounding * static_cast<double>(level.claims + 1);
        if (level.unclaimed <= weight_of(rounding)) continue;
        report_row& rest = row_.emplace();
        rest.weight = level.unclaimed;
        if (!level.keys.subject_is_symbol) table_rest_ = plus(table_rest_, rest.weight);
        rest.self = percent_of(rest.weight, table_whole_ != 0 ? table_whole_ : implied_whole());
        begin_row(level.keys.as<std::string_view>());
        end_row();
    }
}

void report_reader::count_row() {
    const report_row& row = *row_;
    table_weight_ = plus(table_weight_, row.weight);
    table_percent_ += row.self;
    table_.evidence.listed += row.self + percent_rounding;
    gaps_.note_rank(row);
}

void report_reader::begin_row(const row_keys<std::string_view>& keys) {
    count_row();
    report_row& row = *row_;
    into_.lists_symbols = into_.lists_symbols || keys.subject_is_symbol;

    const task_identity task = {text_of(keys.comm), {}, keys.thread};
    record_filter& filter = draft_.chosen.records;
    if (filter.is_set() && !filter.keeps({task, keys.cpu}, keys.object)) return row_.reset();
    row.task = draft_.root_for(task, {keys.object, keys.cpu, keys.source});
    row.subject_is_symbol = keys.subject_is_symbol;
    if (!keys.subject.empty()) {
        const perfcore::rules::label label(text_of(draft_.chosen.function_name(keys.subject)), {},
                                           draft_.object_to_show(text_of(keys.object)));
        row.subject = into_.stacks.intern(label.get());
    }
    if (!draft_.detail.only_stacks) add_to_sums(keys);
}

void report_reader::add_to_sums(const row_keys<std::string_view>& keys) {
    const report_row& row = *row_;
    if (row.subject_is_symbol) draft_.note_object(*row.subject, keys.object);
    const name_id name = row.subject ? *row.subject : into_.stacks.intern(keys.comm.empty() ? unknown_name : keys.comm);
    const uint64_t children = row.children ? weight_of(*row.children) : 0;
    gaps_.note_function(name, {{text_of(keys.comm), {}, keys.thread}, keys.cpu}, children);
    row_sums& sums = sums_for(into_.rows, name);
    sums.is_listed = true;
    sums.self = plus(sums.self, row.weight);
    sums.self_percent += row.self;
    if (row.children) {
        sums.children = plus(sums.children.value_or(0), children);
        sums.children_percent = sums.children_percent.value_or(0) + *row.children;
    }
}

void report_reader::end_row() {
    target_ = frame_target::nothing;
    if (!row_) return;
    const bool may_have_other_name = !draft_.detail.names_as_printed || !row_->graph.empty();
    if (row_->subject_is_symbol && row_->subject && may_have_other_name) names_.note_row(*row_, table_);
    if (!row_->graph.empty()) {
        table_.has_graphs = true;
        has_graphs_ = true;
        if (!first_graph_ && row_->children) first_graph_ = *row_;
        table_.rows.push_back(std::move(*row_));
        if (++items_held_ >= batch_items) fold_rows();
    } else if (row_->weight != 0) {
        table_.evidence.has_weight_without_graph = true;
        folder_.add_without_callers(*row_, row_->weight);
    }
    row_.reset();
}

void report_reader::add_frame(const perfcore::frame& event) {
    if (target_ == frame_target::nothing) return;
    report_row& row = target_ == frame_target::row ? *row_ : placeholders_.back();
    if (row.graph.size() == most_frames_in_row) {
        target_ = frame_target::nothing;
        return into_.caution("a call graph of over a million frames was cut");
    }

    if (row.graph.empty()) row.graph.reserve(usual_frames);
    graph_frame& frame = row.graph.emplace_back();
    const std::string_view name = draft_.chosen.function_name(event.name());
    const bool is_skipped = row.subject_is_symbol && !row.subject;
    if (!is_skipped) frame.name = into_.stacks.intern(name);
    frame.kind = event.kind();
    if (row.subject_is_symbol && row.subject) {
        const std::string_view symbol = into_.stacks.text(*row.subject);
        const bool is_unknown_too = name == unknown_name && starts_with(symbol, unknown_name);
        frame.is_row_symbol = is_unknown_too || perfcore::rules::is_symbol_of_row(text_of(symbol), text_of(name));
        if (is_unknown_too) frame.name = *row.subject;
    }
    if (!row.is_placeholder && !draft_.detail.only_stacks) sums_for(into_.rows, frame.name).is_in_graph = true;
    if (event.name_is_cut()) draft_.note_cut_name(name);
    frame.is_inlined = event.inlined();
    frame.has_source = event.source().has_value();
    if (const perfcore::maybe<perfcore::percentage> percent = event.percent(); percent.has_value()) {
        frame.printed = value_kind::percent;
        frame.value = std::max(0, percent.value().hundredths()) / 100.0;
    } else if (event.count().has_value()) {
        frame.printed = value_kind::count;
        frame.value = static_cast<double>(event.count().value());
    }

    path_.resize(std::min<size_t>(event.depth(), path_.size()));
    if (!path_.empty()) frame.parent = path_.back();
    path_.push_back(static_cast<uint32_t>(row.graph.size() - 1));
    ++items_held_;
}

void report_reader::fold_rows() {
    const graph_reading reading = infer_reading(table_, draft_.given, into_);
    mode_ = reading.mode;
    // A graph's totals hold the samples of every object.
    const bool keeps_totals = draft_.detail.printed_totals && !draft_.chosen.records.looks_at_objects();
    for (const report_row& row : table_.rows) {
        folder_.fold(row, table_, reading);
        if (keeps_totals) totals_.add(row, reading, into_.stacks, table_whole_ != 0 ? table_whole_ : provisional_whole);
    }
    table_.rows.clear();
    items_held_ = 0;
}

/// The rows of an excerpt are as much of the whole as their percentages say.
uint64_t report_reader::implied_whole() const {
    const bool is_excerpt = table_percent_ > 0 && table_.evidence.listed < 100;
    return is_excerpt ? rounded(static_cast<double>(table_weight_) * 100 / table_percent_) : table_weight_;
}

void report_reader::end_table() {
    end_row();
    if (!columns_) return;
    close_subtotals(0);
    fold_rows();
    if (table_whole_ == 0) {
        table_whole_ = implied_whole();
        totals_.rescale(static_cast<double>(table_whole_) / provisional_whole);
        for (row_sums& sums : into_.rows) {
            if (sums.children_percent) sums.children = weight_of(*sums.children_percent);
        }
    }
    unlisted_ = plus(unlisted_, minus(table_whole_, table_weight_));
    const bool is_exact = columns_->weight && table_whole_ == scale_.whole();
    const uint64_t unlisted = is_exact || table_.evidence.listed < 100 ? minus(table_whole_, table_weight_) : 0;
    gaps_.end_table(table_, table_whole_, plus(unlisted, into_.lists_symbols ? table_rest_ : 0));
    if (!columns_->weight)
        into_.gaps.rounding = std::max(into_.gaps.rounding, static_cast<double>(table_whole_) * percent_rounding / 100);
    into_.whole = plus(into_.whole, table_whole_);
}

void report_reader::fold_placeholders() {
    into_.caution(
        "a call graph has no row above it: weights are hundredths of a percent, and self cost includes what was "
        "pruned");
    into_.unit = weight_unit::hundredths_of_percent;
    into_.whole = table_whole_ = hundredths_in_all;
    for (report_row& row : placeholders_) {
        if (row.graph.empty()) continue;
        row.self = share_of_graph(row);
        row.weight = weight_of(row.self);
        table_.rows.push_back(std::move(row));
    }
    fold_rows();
}

/// People paste the opened tree of a row whose cost is nearly all in its callees, without the rows of those.
bool report_reader::first_graph_dwarfs_rows() const {
    constexpr double most_self = 0.1;
    const double listed = percent_of(minus(into_.whole, unlisted_), into_.whole);
    return first_graph_ && listed < most_self * *first_graph_->children &&
           table_.evidence.for_callee <= table_.evidence.for_caller;
}

/// In place of the rows, whose graphs repeat parts of it.
void report_reader::fold_first_graph() {
    into_.caution(
        "the rows have little self cost, so the first graph is taken as it stands, and self cost includes what was "
        "pruned");
    for (uint32_t i = 0; i < into_.stacks.size(); ++i) into_.stacks.clear(node_id{i});
    into_.self_elsewhere.clear();
    report_row& row = table_.rows.emplace_back();
    row.is_placeholder = true;
    row.task = first_graph_->task;
    row.graph = std::move(first_graph_->graph);
    const double children = *first_graph_->children;
    for (graph_frame& frame : row.graph) {
        frame.is_row_symbol = false;
        // Without its row, the top of a graph is relative to the whole.
        if (frame.is_top() && perfcore::rules::is_share_of_parent(mode_, frame.kind)) frame.value *= children / 100;
    }
    const bool has_fractal_root = mode_ == graph_mode::fractal && row.graph.front().printed == value_kind::none;
    row.self = has_fractal_root ? children : std::min(share_of_graph(row), children);
    row.weight = weight_of(row.self);
    fold_rows();
}

void report_reader::finish() {
    const bool has_rows = into_.whole != 0 || columns_;
    if (!placeholders_.empty() && has_rows) into_.caution("left out a call graph that has no row above it");
    if (!placeholders_.empty() && !has_rows) fold_placeholders();
    into_.printed_totals = totals_.merged_with(into_.stacks, into_.whole, unlisted_);
    if (!into_.printed_totals && first_graph_dwarfs_rows()) {
        if (draft_.detail.printed_totals) fold_first_graph();
        if (!draft_.detail.printed_totals)
            into_.caution("the rows' self cost is a small part of their graphs; tree and flame draw the rest");
    }
    into_.gaps.lacks_callers = has_rows && !has_graphs_ && !into_.has_children;
    if (!draft_.detail.names_as_printed) names_.finish();
}

}  // namespace perfcore_tool
