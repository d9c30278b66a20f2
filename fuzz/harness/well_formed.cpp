#include "well_formed.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace fuzz {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr size_t nowhere = std::string_view::npos;

class cursor {
public:
    explicit cursor(std::string_view text) : rest_(text) {}

    bool at_end() const { return rest_.empty(); }
    bool take(std::string_view word) {
        if (rest_.substr(0, word.size()) != word) return false;
        rest_.remove_prefix(word.size());
        return true;
    }
    bool take_one_of(std::string_view set) { return !at_end() && set.find(rest_[0]) != nowhere && !first(1).empty(); }
    std::string_view take_any_of(std::string_view set) { return first(rest_.find_first_not_of(set)); }
    std::string_view take_none_of(std::string_view set) { return first(rest_.find_first_of(set)); }
    bool take_through(std::string_view word) {
        first(rest_.find(word));
        return take(word);
    }
    void skip_space() { take_any_of(" \n"); }

private:
    std::string_view first(size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view rest_;
};

bool has_control(std::string_view text, std::string_view allowed) {
    return std::any_of(text.begin(), text.end(),
                       [&](char c) { return static_cast<unsigned char>(c) < ' ' && allowed.find(c) == nowhere; });
}

bool take_json_string(cursor& in) {
    if (!in.take("\"")) return false;
    while (!has_control(in.take_none_of("\"\\"), "")) {
        if (!in.take("\\")) return in.take("\"");
        if (in.take_one_of("\"\\/bfnrt")) continue;
        if (!in.take("u")) return false;
        for (int i = 0; i < 4; ++i) {
            if (!in.take_one_of("0123456789abcdefABCDEF")) return false;
        }
    }
    return false;
}

bool take_json_number(cursor& in) {
    in.take("-");
    if (!in.take("0") && in.take_any_of(digits).empty()) return false;
    if (in.take(".") && in.take_any_of(digits).empty()) return false;
    if (!in.take_one_of("eE")) return true;
    in.take_one_of("+-");
    return !in.take_any_of(digits).empty();
}

bool take_json_value(cursor& in);

bool take_json_members(cursor& in, std::string_view close) {
    in.skip_space();
    if (in.take(close)) return true;
    do {
        in.skip_space();
        if (close == "}" && !(take_json_string(in) && in.take(":"))) return false;
        if (!take_json_value(in)) return false;
        in.skip_space();
    } while (in.take(","));
    return in.take(close);
}

bool take_json_value(cursor& in) {
    in.skip_space();
    if (in.take("{")) return take_json_members(in, "}");
    if (in.take("[")) return take_json_members(in, "]");
    if (cursor(in).take("\"")) return take_json_string(in);
    return in.take("true") || in.take("false") || in.take("null") || take_json_number(in);
}

bool is_xml_text(std::string_view text) {
    cursor in(text);
    while (in.take_through("&")) {
        const bool is_numbered = in.take("#") && !in.take_any_of("x0123456789abcdefABCDEF").empty();
        if (!(is_numbered || in.take("amp") || in.take("lt") || in.take("gt") || in.take("quot") || in.take("apos")) ||
            !in.take(";")) {
            return false;
        }
    }
    return text.find("]]>") == nowhere;
}

/// After the `<` of a start tag.
bool take_xml_tag(cursor& in, std::vector<std::string_view>& open) {
    const std::string_view name = in.take_none_of(" \n/><&");
    for (in.skip_space(); !name.empty() && !in.take("/>"); in.skip_space()) {
        if (in.take(">")) {
            open.push_back(name);
            break;
        }
        if (in.take_none_of(" =/><&\"").empty() || !in.take("=\"")) return false;
        if (!is_xml_text(in.take_none_of("\"<")) || !in.take("\"")) return false;
    }
    return !name.empty();
}

/// Returns false if the field is not closed, or is a formula. A signed number is not one.
bool take_csv_field(cursor& in) {
    const bool is_quoted = in.take("\"");
    const std::string_view start = in.take_none_of(is_quoted ? "\"" : ",\r\n\"");
    const bool is_number = start.find_first_not_of("0123456789.", 1) == nowhere;
    if (start.find_first_of("=@\t\r") == 0 || (start.find_first_of("+-") == 0 && !is_number)) return false;
    if (!is_quoted) return true;
    while (in.take("\"\"")) in.take_none_of("\"");
    return in.take("\"");
}

}  // namespace

bool is_utf8(std::string_view text) {
    for (size_t at = 0; at < text.size();) {
        uint32_t point = static_cast<unsigned char>(text[at++]);
        if (point < 0x80) continue;
        if (point < 0xc0 || point > 0xf4) return false;
        const unsigned tail = point >= 0xf0 ? 3 : point >= 0xe0 ? 2 : 1;
        point &= 0x3fU >> tail;
        for (unsigned i = 0; i < tail; ++i, ++at) {
            if (at == text.size() || (static_cast<unsigned char>(text[at]) & 0xc0U) != 0x80) return false;
            point = point << 6U | (static_cast<unsigned char>(text[at]) & 0x3fU);
        }
        const uint32_t least = tail == 3 ? 0x10000 : tail == 2 ? 0x800 : 0x80;
        if (point < least || point > 0x10ffff || (point >= 0xd800 && point < 0xe000)) return false;
    }
    return true;
}

bool is_plain_text(std::string_view text) {
    // C1 controls, such as the one-byte form of `ESC [`.
    for (size_t at = text.find('\xc2'); at != nowhere && at + 1 < text.size(); at = text.find('\xc2', at + 1)) {
        if (static_cast<unsigned char>(text[at + 1]) < 0xa0) return false;
    }
    return is_utf8(text) && !has_control(text, "\n") && text.find('\x7f') == nowhere;
}

bool is_json(std::string_view text) {
    cursor in(text);
    if (!is_utf8(text) || !take_json_value(in)) return false;
    in.skip_space();
    return in.at_end();
}

bool is_xml(std::string_view text) {
    const bool has_noncharacter = text.find("\xef\xbf\xbe") != nowhere || text.find("\xef\xbf\xbf") != nowhere;
    if (!is_utf8(text) || has_control(text, "\t\n\r") || has_noncharacter) return false;
    std::vector<std::string_view> open;
    for (cursor in(text); is_xml_text(in.take_none_of("<"));) {
        if (!in.take("<")) return open.empty() && !text.empty();
        if (in.take("/")) {
            if (open.empty() || !in.take(open.back()) || !in.take(">")) return false;
            open.pop_back();
        } else if (!(in.take("![CDATA[") ? in.take_through("]]>")
                     : in.take("?")      ? in.take_through("?>")
                                         : take_xml_tag(in, open))) {
            return false;
        }
    }
    return false;
}

bool is_inert_csv(std::string_view text) {
    size_t width = 0;
    for (cursor in(text); !in.at_end();) {
        size_t fields = 0;
        do {
            if (!take_csv_field(in)) return false;
            ++fields;
        } while (in.take(","));
        if (!(in.take("\n") || in.take("\r\n")) || (width != 0 && fields != width)) return false;
        width = fields;
    }
    return is_utf8(text);
}

}  // namespace fuzz
