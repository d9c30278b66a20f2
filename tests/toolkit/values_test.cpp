#include <iomanip>
#include <string_view>
#include <type_traits>

#include "support.hpp"

namespace {

perfcore::text text_of(std::string_view bytes) { return {bytes.data(), bytes.size()}; }

std::string fields_of(const std::string& payload) {
    std::string all;
    read_into("  app-71  [000] .....  812.000100: event: " + payload + "\n", [&all](const perfcore::sample& event) {
        for (const perfcore::payload_field& field : event.fields()) {
            all += string_of(field.key()) + "<" + string_of(field.value()) + ">";
            CHECK(event.field(field.key()) == field.value());
        }
        CHECK_FALSE(event.field("id").has_value());
    });
    return all;
}

template <class Value>
std::string printed(const Value& value) {
    std::ostringstream out;
    out << value;
    return out.str();
}

}  // namespace

TEST_CASE("a field runs to the next") {
    CHECK(fields_of("prev_comm=my app prev_pid=7 prev_state=S ==> next_comm=Web Content next_pid=9") ==
          "prev_comm<my app>prev_pid<7>prev_state<S>next_comm<Web Content>next_pid<9>");
    CHECK(fields_of("comm=a id=b pid=1 pid=7").rfind("comm<a id=b pid=1>pid<7>", 0) == 0);
    CHECK(fields_of("vec=3 [action=NET_RX]") == "vec<3>action<NET_RX>");
    CHECK(fields_of("dev=8,0, name= size=4 [ns]") == "dev<8,0>name<>size<4 [ns]>");
    CHECK(fields_of("(f+0x0/0x9) path=\"a id=b\" mode=1") == "path<a id=b>mode<1>");
    CHECK(fields_of("NR 1 = 1").empty());
    CHECK(fields_of("").empty());
}

TEST_CASE("a text is a number only as a whole") {
    CHECK(string_of(text_of("120 [ns]").as_unsigned()) == "120");
    CHECK(string_of(text_of("0xFf").as_unsigned()) == "255");
    CHECK(string_of(text_of("10").as_hex()) == "16");
    CHECK(text_of("18446744073709551615").as_unsigned().value() == UINT64_MAX);
    CHECK(text_of("-9223372036854775808").as_signed().value() == INT64_MIN);
    for (const char* const wrong : {"", "-", "0x", "12a", "1.5", "1 2", "--1", "9223372036854775808"})
        CHECK_FALSE(text_of(wrong).as_signed().has_value());
    CHECK_FALSE(text_of("18446744073709551616").as_unsigned().has_value());
    CHECK_FALSE(text_of("10000000000000000").as_hex().has_value());
    CHECK_FALSE(perfcore::text().as_hex().has_value());
}

TEST_CASE("a text compares with strings and views") {
    const perfcore::text name = text_of("vfs_read");
    CHECK(name == std::string("vfs_read"));
    CHECK(std::string_view("vfs_read") == name);
    CHECK("vfs_write" != name);
    CHECK(std::string("vfs") != name);
    CHECK((name.starts_with("vfs_") && name.ends_with(std::string("read")) && name.starts_with(name)));
    CHECK_FALSE((name.starts_with("vfs_read_") || name.ends_with("vfs") || perfcore::text().starts_with("v")));
}

TEST_CASE("values print to a stream") {
    CHECK(doctest::toString(text_of("f")) == "f");
    CHECK(doctest::toString(perfcore::maybe<uint32_t>(0)) == "0");
    CHECK(printed(perfcore::maybe<uint32_t>()) == "absent");
    CHECK(printed(perfcore::maybe<perfcore::percentage>(perfcore::percentage(-5))) == "-0.05%");
    CHECK(printed(perfcore::percentage(INT32_MIN)) == "-21474836.48%");
    CHECK(printed(perfcore::maybe<perfcore::decimal>(perfcore::decimal(735, 2))) == "7.35");
    CHECK(printed(perfcore::decimal(50, 4)) == "0.0050");
    CHECK(printed(perfcore::decimal()) == "0");
    CHECK(printed(perfcore::decimal(1200, 0)) == "1200");
    CHECK(printed(perfcore::decimal(UINT64_MAX, 18)) == "18.446744073709551615");
    std::ostringstream padded;
    padded << std::setw(3) << text_of("a") << std::left << std::setw(3) << text_of("b") << 1;
    CHECK(padded.str() == "  ab  1");
}

TEST_CASE("combined handlers all get an event that one pauses at, and none after a stop") {
    perfcore::control answer = perfcore::control::pause;
    int later = 0;
    auto both = perfcore::combine_handlers([&answer](const perfcore::sample& /*unused*/) { return answer; },
                                           [&later](const perfcore::sample& /*unused*/) { ++later; });
    CHECK(read_into("a;b 1\na;c 2\n", both).pauses == 2);
    answer = perfcore::control::stop;
    CHECK(read_into("a;b 1\na;c 2\n", both).status == perfcore::status::stopped);
    CHECK(later == 2);
}

TEST_CASE("every comparison with an absent value is false") {
    const perfcore::maybe<uint64_t> none;
    const perfcore::maybe<uint32_t> zero(0);
    CHECK_FALSE((none < 50 || none <= 0 || none == 0 || none != 0 || none >= 0 || none > -1));
    CHECK_FALSE((50 > none || 0 == none || 1 != none || none == zero || zero != none || zero >= none));
    CHECK_FALSE(none == perfcore::maybe<uint64_t>());
    CHECK_FALSE(perfcore::maybe<perfcore::format>() == perfcore::format::automatic);
    CHECK_FALSE(perfcore::maybe<perfcore::format>() != perfcore::format::folded);
}

TEST_CASE("a present value compares by value, whatever the types") {
    const perfcore::maybe<uint64_t> largest(UINT64_MAX);
    const perfcore::maybe<int32_t> idle(-1);
    CHECK((largest > -1 && largest != -1 && -1 < largest && largest == UINT64_MAX && largest > 0.5));
    CHECK((idle == -1 && idle < 0U && idle != UINT32_MAX && idle < largest && idle > -2LL && idle < -0.5));
    CHECK(perfcore::maybe<char>('k') == 'k');
    CHECK(perfcore::maybe<perfcore::format>(perfcore::format::folded) == perfcore::format::folded);
}

TEST_CASE("a number gains what is known, and a sum of two needs both") {
    const perfcore::maybe<uint64_t> five(5);
    const perfcore::maybe<uint64_t> none = perfcore::function_cost().total();
    uint64_t total = 1;
    total += five;
    total += none;
    CHECK(total == 6);
    CHECK(five + five == 10);
    CHECK(five + perfcore::maybe<uint64_t>(UINT64_MAX) == UINT64_MAX);
    CHECK_FALSE((five + none).has_value());
    CHECK((five + none).value() == UINT64_MAX);
}

static_assert(perfcore::maybe<uint32_t>(3) < 4, "comparisons are constant expressions");
static_assert(!std::is_convertible<perfcore::maybe<uint64_t>, uint64_t>::value, "an absent one would pass for 0");
static_assert(!std::is_constructible<bool, perfcore::maybe<uint64_t>>::value, "it could mean present, or not 0");
static_assert(std::is_same<perfcore::cost_figure, perfcore::maybe<uint64_t>>::value, "");
