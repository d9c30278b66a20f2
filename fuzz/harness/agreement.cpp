#include "agreement.hpp"

#include <array>
#include <cstdio>

#include "hash.hpp"

namespace fuzz {
namespace {

constexpr std::array scans = {native_scan, word_scan, byte_scan};

class event_printer final : public listener {
public:
    explicit event_printer(size_t index) : index_(index) {}

    void on_event(const event& delivered) override {
        if (seen_++ == index_) delivered.print();
    }

private:
    size_t index_;
    size_t seen_ = 0;
};

void print_manner(const subject& what, const manner& how) {
    const char* const scan = how.build == native_scan ? "native" : how.build == word_scan ? "word" : "byte or C";
    std::fprintf(stderr, "%s, configuration %d, %s scan, chunks up to %zu, a pause in %zu, reset after %zu\n",
                 perfcore::name_of(what.expected), static_cast<int>(what.config), scan, how.largest_chunk,
                 how.pause_one_in, how.reset_after);
}

}  // namespace

class reference::comparison final : public listener {
public:
    comparison(const reference& plain, const manner& how) : plain_(plain), how_(how) {}

    void on_event(const event& delivered) override {
        if (events_ == plain_.events_ || delivered.digest() != plain_.digests_.data()[events_]) {
            delivered.print();
            disagree("events depend on the bytes alone");
        }
        ++events_;
    }

    void check_ending(const position& ending) const {
        if (how_.stop_at_event != 0 && events_ == how_.stop_at_event) return;
        if (events_ != plain_.events_) disagree("no event is lost");
        if (ending.status != plain_.ending_.status) disagree("the status depends on the bytes alone");
        if (ending.status == static_cast<uint8_t>(perfcore::status::not_text)) return;
        if (ending.line != plain_.ending_.line) disagree("the last line depends on the bytes alone");
    }

private:
    [[noreturn]] void disagree(const char* promise) const {
        print_manner(plain_.what_, how_);
        std::fprintf(stderr, "event %zu of the plain reading:\n", events_ + 1);
        event_printer printer(events_);
        read(plain_.what_, {}, printer);
        fail(promise);
    }

    const reference& plain_;
    const manner& how_;
    size_t events_ = 0;
};

reference::reference(const subject& what)
    : what_(what), digests_(most_events(what.input.size())), ending_(read(what, {}, *this)) {}

void reference::on_event(const event& delivered) {
    require(events_ < digests_.size(), "events are in proportion to the input");
    digests_.data()[events_++] = delivered.digest();
}

void reference::check(const manner& how) const {
    comparison audience(*this, how);
    audience.check_ending(read(what_, how, audience));
}

manner reference::some_manner() const {
    constexpr std::array<size_t, 8> chunks = {0, 0, 1, 7, 40, 100, 300, 2000};
    constexpr std::array<size_t, 4> pauses = {0, 0, 1, 5};
    dice roll(mix(static_cast<uint64_t>(what_.config), what_.input));
    manner how;
    how.largest_chunk = chunks[roll.below(chunks.size())];
    how.pause_one_in = pauses[roll.below(pauses.size())];
    if (roll.below(8) == 0) how.stop_at_event = roll.below(events_ + 1);
    if (roll.below(4) == 0) how.reset_after = roll.below(what_.input.size() + 1);
    how.seed = roll.next();
    return how;
}

void check_one_manner(const subject& what) {
    const reference plain(what);
    manner how = plain.some_manner();
    how.build = scans[dice(how.seed).below(scans.size())];
    plain.check(how);
}

void check_learning(const subject& what) { reference(what).check({byte_scan}); }

void check_many_manners(const subject& what) {
    const reference plain(what);
    for (parser_build* const build : scans) {
        manner how = plain.some_manner();
        how.build = build;
        plain.check(how);
        plain.check({build});
        plain.check({build, 1});
        plain.check({build, 150, 1, 0, what.input.size() / 2, how.seed});
    }
}

}  // namespace fuzz
