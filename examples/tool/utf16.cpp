#include "utf16.hpp"

#include "utf8.hpp"

namespace perfcore_tool {
namespace {

constexpr size_t telling_bytes = 16;
constexpr char32_t byte_order_mark = 0xfeff;

bool is_ascii_text(char32_t unit) { return (unit >= ' ' && unit <= '~') || (unit >= '\t' && unit <= '\r'); }
bool is_high_surrogate(char32_t unit) { return is_surrogate(unit) && unit < 0xdc00; }
bool is_low_surrogate(char32_t unit) { return is_surrogate(unit) && unit >= 0xdc00; }

}  // namespace

std::string_view utf16_filter::filter(std::string_view chunk) {
    if (encoding_ == encoding::bytes) return chunk;
    held_ += chunk;
    if (encoding_ == encoding::undecided) encoding_ = detect(held_, chunk.empty());
    if (encoding_ == encoding::undecided) return {};
    if (encoding_ == encoding::bytes) return held_;
    convert_held(chunk.empty());
    return converted_;
}

char32_t utf16_filter::unit_at(std::string_view bytes, size_t position, encoding order) {
    const char32_t first = static_cast<unsigned char>(bytes[position]);
    const char32_t second = static_cast<unsigned char>(bytes[position + 1]);
    return order == encoding::little_endian ? second << 8 | first : first << 8 | second;
}

utf16_filter::encoding utf16_filter::detect(std::string_view start, bool at_end) {
    start = start.substr(0, telling_bytes);
    const size_t units = start.size() / 2;
    for (const encoding order : {encoding::little_endian, encoding::big_endian}) {
        if (units != 0 && unit_at(start, 0, order) == byte_order_mark) return order;
    }
    // A short first line on a live pipe must not wait for more.
    const size_t line_end = start.find('\n', 1);
    if (line_end < start.find('\0')) return encoding::bytes;
    if (start.size() < telling_bytes && !at_end) return encoding::undecided;

    for (const encoding order : {encoding::little_endian, encoding::big_endian}) {
        size_t ascii = 0;
        bool has_nul = false;
        for (size_t i = 0; i < units; ++i) {
            const char32_t unit = unit_at(start, 2 * i, order);
            if (is_ascii_text(unit)) ++ascii;
            has_nul = has_nul || unit == 0;
        }
        if (!has_nul && ascii >= 2 && 2 * ascii >= units) return order;
    }
    return encoding::bytes;
}

void utf16_filter::convert_held(bool at_end) {
    converted_.clear();
    size_t position = 0;
    while (position + 2 <= held_.size()) {
        char32_t code = unit_at(held_, position, encoding_);
        if (is_high_surrogate(code)) {
            if (position + 4 > held_.size()) break;
            const char32_t low = unit_at(held_, position + 2, encoding_);
            if (is_low_surrogate(low)) {
                code = 0x10000 + ((code - 0xd800) << 10 | (low - 0xdc00));
                position += 2;
            }
        }
        position += 2;
        if (code != byte_order_mark) append_character(converted_, is_surrogate(code) ? replacement_character : code);
    }
    held_.erase(0, position);
    if (at_end && !held_.empty()) append_character(converted_, replacement_character);
}

}  // namespace perfcore_tool
