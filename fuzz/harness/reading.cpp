#include "reading.hpp"

#include <algorithm>
#include <cstring>
#include <optional>

#include "buffer.hpp"
#include "hash.hpp"
#include "invariants.hpp"

namespace fuzz {
namespace {

using perfcore::control;
using perfcore::status;

status status_of(const position& result) { return static_cast<status>(result.status); }

class reading final : public parser_user {
public:
    reading(const subject& what, const manner& how, listener& audience)
        : what_(what), how_(how), audience_(audience), dice_(how.seed), scratch_(what.input.size()) {}

    const position& ending() const { return last_; }

    void drive(any_parser& parser) override {
        if (how_.reset_after != 0) use_and_reset(parser);
        invariants_.emplace(what_.input, what_.expected, parser);

        if (what_.bytes_between_calls == 0) {
            feed_in_chunks(parser, what_.input);
        } else {
            feed_as_a_console_does(parser);
        }
        call_until_done(parser, &any_parser::finish);
        if (status_of(last_) != status::stopped) invariants_->check_ending(status_of(last_));
        check_that_it_is_over(parser);
    }

    uint8_t on_event(const event& delivered) override {
        if (!invariants_) return static_cast<uint8_t>(dice_.below(64) == 0 ? control::pause : control::proceed);
        require(wanted_ == control::proceed, "no event follows a pause, a stop or the end");
        invariants_->check(delivered, chunk_);
        audience_.on_event(delivered);
        if (delivered.kind() == kind::problem) ++problems_;
        event_line_ = delivered.number(field::line);
        if (++events_ == how_.stop_at_event) {
            wanted_ = control::stop;
        } else if (how_.pause_one_in != 0 && dice_.below(how_.pause_one_in) == 0) {
            wanted_ = control::pause;
        }
        return static_cast<uint8_t>(wanted_);
    }

private:
    bool is_paused() const { return status_of(last_) == status::paused; }
    bool can_go_on() const { return status_of(last_) == status::ok || is_paused(); }

    /// Leaves the parser in the middle of a line, paused or finished, and then resets it.
    void use_and_reset(any_parser& parser) {
        const position fed = parser.feed(what_.input.data(), std::min(how_.reset_after, what_.input.size()));
        if (status_of(fed) == status::ok && dice_.below(4) == 0) parser.finish();
        parser.reset();
    }

    /// Lends a copy that touches one end of a heap block, and spoils it afterwards to expose a pointer that was kept.
    void feed(any_parser& parser, std::string_view bytes) {
        char* const copy = scratch_.data() + (dice_.below(2) == 0 ? 0 : scratch_.size() - bytes.size());
        std::memcpy(copy, bytes.data(), bytes.size());
        chunk_ = {copy, bytes.size()};
        accept(parser.feed(copy, bytes.size()));
        require(chunk_ == bytes, "the input is never written");
        std::memset(copy, '\n', bytes.size());
        chunk_ = {};

        require(last_.consumed <= bytes.size(), "no more is consumed than was fed");
        require(status_of(last_) != status::ok || last_.consumed == bytes.size(), "ok means that all was consumed");
        require(can_go_on() || status_of(last_) == status::stopped || status_of(last_) == status::not_text,
                "feed() gives no status that belongs to finish()");
    }

    void feed_in_chunks(any_parser& parser, std::string_view rest) {
        while (can_go_on() && (!rest.empty() || is_paused())) {
            const size_t size = how_.largest_chunk == 0 ? rest.size() : 1 + dice_.below(how_.largest_chunk);
            feed(parser, rest.substr(0, size));
            rest.remove_prefix(last_.consumed);
        }
    }

    /// Goes quiet here and there, mostly at the end of a line, and loses bytes now and then.
    void feed_as_a_console_does(any_parser& parser) {
        dice places(mix(2, what_.input));
        for (std::string_view rest = what_.input; can_go_on() && !rest.empty();) {
            size_t size = 1 + places.below(what_.bytes_between_calls);
            const bool loses_bytes = places.below(4) == 0;
            if (places.below(4) != 0) size = std::min(rest.find('\n', size - 1), rest.size()) + 1;
            feed_in_chunks(parser, rest.substr(0, size));
            rest.remove_prefix(std::min(size, rest.size()));
            loses_bytes ? gap(parser) : flush(parser);
        }
    }

    void flush(any_parser& parser) {
        call_until_done(parser, &any_parser::flush);
        const size_t events = events_;
        call_until_done(parser, &any_parser::flush);
        require(events_ == events, "flush() leaves nothing that waits");
    }

    void gap(any_parser& parser) {
        const uint64_t problems = problems_;
        call_until_done(parser, &any_parser::gap);
        if (!can_go_on()) return;
        require(problems_ > problems, "gap() raises a problem");
        invariants_->note_gap(last_.offset);
    }

    void call_until_done(any_parser& parser, position (any_parser::*call)()) {
        if (!can_go_on()) return;
        do {
            accept((parser.*call)());
        } while (is_paused());
    }

    void accept(const position& result) {
        require((status_of(result) == status::paused) == (wanted_ == control::pause), "paused answers a pause");
        require((status_of(result) == status::stopped) == (wanted_ == control::stop), "stopped answers a stop");
        require(result.offset == last_.offset + result.consumed, "the offset is the sum of what was consumed");
        require(result.line >= event_line_, "an event comes from a line that was read");
        require(result.problems == problems_, "the result counts the problems");
        last_ = result;
        wanted_ = control::proceed;
    }

    void check_that_it_is_over(any_parser& parser) {
        wanted_ = control::stop;
        const std::string_view more = " 0)   1.000 us    |  late();\n";
        const position fed = parser.feed(more.data(), more.size());
        const bool was_cut_short = status_of(last_) == status::stopped || status_of(last_) == status::not_text;
        require(fed.consumed == 0 && status_of(fed) == (was_cut_short ? status_of(last_) : status::finished),
                "a final status stays");
        parser.finish();
    }

    const subject& what_;
    const manner& how_;
    listener& audience_;
    dice dice_;
    buffer<char> scratch_;
    std::optional<invariants> invariants_;
    std::string_view chunk_;
    position last_{};
    size_t events_ = 0;
    uint64_t problems_ = 0;
    uint64_t event_line_ = 0;
    control wanted_ = control::proceed;
};

}  // namespace

position read(const subject& what, const manner& how, listener& audience) {
    reading user(what, how, audience);
    how.build(what.config, static_cast<uint8_t>(what.expected), user);
    return user.ending();
}

}  // namespace fuzz
