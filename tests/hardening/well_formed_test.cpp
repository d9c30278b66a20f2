// The tool's fuzz target is only as good as these recognisers.
#include "harness/well_formed.hpp"

#include <doctest/doctest.h>

#include <string>

namespace {

using texts = std::initializer_list<std::string>;

void check_recogniser(bool (*accepts)(std::string_view), texts good, texts bad) {
    for (const std::string& text : good) CHECK_MESSAGE(accepts(text), text);
    for (const std::string& text : bad) CHECK_FALSE_MESSAGE(accepts(text), text);
}

}  // namespace

TEST_CASE("only UTF-8 without controls is plain text") {
    check_recogniser(
        fuzz::is_plain_text, {"", "a\n", "\xc3\xa9\xe2\x82\xac\xf0\x9f\x94\xa5"},
        {"\x1b[m", "\r", "\x7f", "\xc2\x9b", "\x80", "\xc3", "\xc3(", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80"});
}

TEST_CASE("only JSON is JSON") {
    check_recogniser(fuzz::is_json, {R"({"a": [1, -0.5e+3, true, null], "b": {}})", R"("\u00e9\"")"},
                     {"", "{", "[1,]", "[nan]", "01", "1.", R"({"a"})", R"("\x")", R"("\u12")", "\"\t\"", "{}{}"});
}

TEST_CASE("only XML is XML") {
    check_recogniser(fuzz::is_xml, {R"(<?xml?><a b="&lt;&#39;"><c/><![CDATA[<&]]>x</a>)"},
                     {"", "<a>", "<a></b>", "<a b=c/>", "<a b=\"<\"/>", "<a>&</a>", "<a>]]></a>", "<a>\x01</a>", "<>"});
}

TEST_CASE("a formula or a ragged row is not inert CSV") {
    check_recogniser(fuzz::is_inert_csv, {"a,b\n\"x,\"\"y\",-1.5\n", "'=1\r\n"},
                     {"=1\n", "\"@a\"\n", "-a\n", "a,b\nc\n", "\"a\n", "a\"b\n", "a"});
}
