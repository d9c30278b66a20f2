// The tool reads tests/cases with full_config. Remarks, splices and elisions must be seen without its extras too.
#include <doctest/doctest.h>

#include "harness/files.hpp"
#include "recording.hpp"

using namespace fuzz;

namespace {

std::string names_in(const std::string& name, configuration config = configuration::standard) {
    const std::string text = contents_of(PERFCORE_FUZZ_DIR "/../tests/cases/" + name + ".txt");
    return tell({text, perfcore::format::automatic, config}, {field::name});
}

}  // namespace

TEST_CASE("default_config keeps a remark out of a name") {
    CHECK(names_in("pasted/annotated-row") ==
          "symbol skb_copy_bits; malformed; symbol gcm_ghash_4bit; symbol net_rx_action");
    CHECK(names_in("upstream/remark-in-words") == "malformed; symbol memset; symbol clear_page_erms");
    CHECK(names_in("upstream/remark-with-marks") == "symbol skb_copy_bits; malformed; symbol gcm_ghash_4bit");
}

TEST_CASE("default_config sees two rows on one line") {
    CHECK(names_in("damaged/spliced-lines") == "symbol skb_copy_bits; malformed; symbol gcm_ghash_4bit; symbol pump");
}

TEST_CASE("default_config takes no elision for a frame") {
    CHECK(names_in("pasted/ellipsis-in-graph") ==
          "symbol skb_copy_bits; frame skb_copy_bits; frame recv_packet; frame serve");
}

TEST_CASE("no configuration makes a name of a call that a message has split") {
    for (const configuration config : {configuration::standard, configuration::small, configuration::console}) {
        const std::string told = names_in("damaged/message-inside-line", config);
        CAPTURE(told);
        CHECK(told.find("duration pwm_config; unrecognised") != std::string::npos);
        CHECK(told.find("mutex_u") == std::string::npos);
        CHECK(told.find("nlock") == std::string::npos);
    }
}
