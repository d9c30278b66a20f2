#include "readers/input.hpp"

#include <set>
#include <vector>

#include "io/numbers.hpp"
#include "io/utf16.hpp"
#include "readers/recent_text.hpp"

namespace perfcore_tool {
namespace {

/// What the tool reads, and how much it holds. The parser is slow to compile, so only this file makes one.
struct tool_config : perfcore::full_config {
    static constexpr uint32_t cpus = 8192;
    /// Each CPU has an idle task of its own.
    static constexpr uint32_t tasks = 65536 + cpus;
    /// Twelve calls for each task, with names of 44 bytes. The parser touches only what it uses.
    static constexpr uint32_t call_bytes = 56 << 20;
};

constexpr uint32_t most_open_spans = 32768;
constexpr uint32_t span_name_bytes = 256;
constexpr size_t read_bytes = 65536;
/// The parser tells UTF-16 from this much of the start.
constexpr size_t encoding_bytes = 128;
/// Far longer than a kernel stops inside a dump, and too short for a person to mind.
constexpr std::chrono::milliseconds quiet_time{250};
constexpr uint64_t problems_shown = 10;
constexpr uint64_t megabyte = 1000000;
constexpr uint64_t progress_step = 32 * megabyte;

/// Passes events on, and keeps what is needed to judge the input as a whole.
class problem_reporter : public perfcore::handler {
public:
    problem_reporter(std::string name, strictness problems, console& io, listener& consumer)
        : consumer_(consumer), io_(io), name_(std::move(name)), strictness_(problems) {}

    void on_section(const perfcore::section& event) {
        has_section_ = true;
        is_in_log_ = event.format() == perfcore::format::call_trace || event.format() == perfcore::format::initcalls;
        consumer_.on_section(event);
    }
    void on_symbol(const perfcore::symbol& event) { consumer_.on_symbol(event); }
    void on_sample(const perfcore::sample& event) { consumer_.on_sample(event); }
    void on_frame(const perfcore::frame& event) { consumer_.on_frame(event); }
    void on_stack_end(const perfcore::stack_end& event) { consumer_.on_stack_end(event); }
    void on_duration(const perfcore::duration& event) { consumer_.on_duration(event); }
    void on_note(const perfcore::note& event) {
        has_header_ = has_header_ || event.kind() == perfcore::note_kind::header;
        consumer_.on_note(event);
    }
    perfcore::control on_problem(const perfcore::problem& event) {
        if (event.encoding().has_value() && encoding_.empty()) {
            encoding_ = event.encoding();
            return perfcore::control::stop;
        }
        consumer_.on_problem(event);
        if (++problems_ <= problems_shown) {
            show(event);
            messages_shown_.insert(event.message());
        } else if (!has_section_ && messages_shown_.count(event.message()) == 0) {
            messages_not_shown_.insert(event.message());
        }
        return strictness_ == strictness::strict ? perfcore::control::stop : perfcore::control::proceed;
    }

    recent_text& recent() { return recent_; }
    bool is_in_log() const { return is_in_log_; }
    /// Empty unless the parser has found the input to be UTF-16.
    const std::string& encoding() const { return encoding_; }

    void conclude(perfcore::status outcome, uint64_t bytes) {
        io_.show_progress("");
        if (problems_ > problems_shown) {
            io_.say(name_ + ": " + count_text(problems_) + " problems in all; perfcore events lists every one");
        }
        if (outcome == perfcore::status::stopped) throw failure(name_ + ": stopped at a problem, because of --strict");
        if (outcome == perfcore::status::not_text) throw failure(name_ + ": not text");
        if (has_section_ || (has_header_ && problems_ == 0)) return;
        for (const std::string_view message : messages_not_shown_) io_.say(name_ + ": " + std::string(message));
        if (bytes == 0) throw failure(name_ + ": the input is empty");
        throw failure(name_ +
                      ": found no perf report, perf diff, perf script, ftrace trace or folded stacks, and no other "
                      "text that perfcore reads");
    }

private:
    /// `file:line: message`, or in a long line `file:line:column: message, at "excerpt"`.
    void show(const perfcore::problem& event) {
        const bool is_in_text = event.code() != perfcore::problem_code::not_text;
        const std::optional<recent_text::position> where = is_in_text ? recent_.locate(event.offset()) : std::nullopt;
        std::string line = name_ + ':' + std::to_string(event.line());
        if (where) line += ':' + std::to_string(where->column);
        line.append(": ").append(event.message());
        io_.say(where ? line + ", at \"" + where->excerpt + '"' : line);
    }

    recent_text recent_;
    /// One of them may be the reason why nothing was read.
    std::set<std::string_view> messages_shown_;
    std::set<std::string_view> messages_not_shown_;
    listener& consumer_;
    console& io_;
    std::string name_;
    std::string encoding_;
    uint64_t problems_ = 0;
    strictness strictness_;
    bool has_section_ = false;
    bool has_header_ = false;
    bool is_in_log_ = false;
};

/// Sends the events that spans are made from through perfcore::spans, if the options ask for them.
class span_switch : public problem_reporter {
public:
    span_switch(std::string name, const read_options& given, console& io, listener& consumer)
        : problem_reporter(std::move(name), given.problems, io, consumer),
          spans_(given.pairs == pairing::spans ? std::make_unique<tool_spans>(*this) : nullptr) {}

    void on_section(const perfcore::section& event) {
        spans_ ? static_cast<void>(spans_->on_section(event)) : problem_reporter::on_section(event);
    }
    void on_note(const perfcore::note& event) {
        spans_ ? static_cast<void>(spans_->on_note(event)) : problem_reporter::on_note(event);
    }
    perfcore::control on_sample(const perfcore::sample& event) {
        if (spans_) return spans_->on_sample(event);
        problem_reporter::on_sample(event);
        return perfcore::control::proceed;
    }

private:
    using tool_spans = perfcore::spans<problem_reporter, most_open_spans, span_name_bytes>;
    std::unique_ptr<tool_spans> spans_;
};

using tool_parser = perfcore::parser<span_switch, tool_config>;

/// Gives the parser the bytes of a file. If it finds them to be UTF-16, it gets them again as UTF-8.
class feeder {
public:
    feeder(tool_parser& parser, span_switch& events, listener& consumer, size_t chunk_bytes)
        : parser_(parser), events_(events), consumer_(consumer), chunk_bytes_(chunk_bytes) {}

    /// No bytes end the input.
    perfcore::status feed(std::string_view bytes) {
        const bool at_end = bytes.empty();
        if (converter_) return feed_text(converter_->convert(bytes), at_end);
        if (start_.size() < encoding_bytes) start_ += bytes;
        const perfcore::status outcome = feed_text(bytes, at_end);
        if (events_.encoding().empty()) return outcome;

        start_again();
        std::string text(converter_->convert(start_));
        if (at_end) text += converter_->convert({});
        return feed_text(text, at_end);
    }

private:
    perfcore::status feed_text(std::string_view text, bool at_end) {
        events_.recent().begin_chunk(text);
        consumer_.on_text(text);
        perfcore::status outcome = perfcore::status::ok;
        while (!text.empty() && outcome == perfcore::status::ok) {
            const std::string_view chunk = text.substr(0, chunk_bytes_);
            outcome = parser_.feed(chunk.data(), chunk.size()).status();
            text.remove_prefix(chunk.size());
        }
        if (at_end && outcome == perfcore::status::ok) outcome = parser_.finish().status();
        events_.recent().end_chunk();
        return outcome;
    }

    void start_again() {
        converter_.emplace(events_.encoding());
        parser_.reset();
        events_.recent() = recent_text();
        consumer_.on_text_again();
    }

    tool_parser& parser_;
    span_switch& events_;
    listener& consumer_;
    size_t chunk_bytes_;
    std::string start_;
    std::optional<utf16_converter> converter_;
};

std::string progress_text(uint64_t bytes, std::optional<uint64_t> size) {
    const std::string text = "perfcore: read " + count_text(bytes / megabyte) + " MB";
    return size ? text + " of " + count_text(*size / megabyte) : text;
}

}  // namespace

std::string display_name(const std::string& path) { return path == "-" ? "<stdin>" : path; }

void require_section(const std::string& file, size_t wanted, size_t count) {
    if (wanted > count)
        throw failure(file + ": there is no section " + std::to_string(wanted) + "; it has " + std::to_string(count));
}

void read_input(const std::string& path, const read_options& given, console& io, listener& consumer,
                quiet_log when_quiet) {
    const std::unique_ptr<source> file = io.outside().open(path);
    span_switch events(display_name(path), given, io, consumer);
    // Inputs are read one at a time. Static storage spares a test or a fuzzer a large allocation for each.
    static std::optional<tool_parser> parser;
    parser.emplace(events, given.format);
    std::vector<char> buffer(read_bytes);
    feeder input(*parser, events, consumer, given.chunk_bytes.value_or(SIZE_MAX));

    uint64_t bytes = 0;
    perfcore::status outcome = perfcore::status::ok;
    for (bool at_end = false; !at_end && outcome == perfcore::status::ok;) {
        const size_t count = file->read(buffer.data(), buffer.size());
        at_end = count == 0;
        outcome = input.feed({buffer.data(), count});
        io.flush();
        const bool may_flush = when_quiet == quiet_log::flush && events.is_in_log() && outcome == perfcore::status::ok;
        if (may_flush && !at_end && file->stays_quiet(quiet_time)) {
            outcome = parser->flush().status();
            io.flush();
        }
        if (io.reader_is_gone()) return io.show_progress("");
        bytes += count;
        if (bytes % progress_step < count) io.show_progress(progress_text(bytes, file->size()));
    }
    events.conclude(outcome, bytes);
}

}  // namespace perfcore_tool
