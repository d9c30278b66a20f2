#pragma once
#include "../bytes/scan.hpp"

namespace perfcore {
namespace detail {

/// One token of a text, which can move on to the next. It is empty after the last.
struct token_cursor : span {
    const char* text_end;

    /// Stands on the first token at or after `p`.
    token_cursor(const char* p, const char* last) : text_end(last) { move_to(p); }

    void move_to(const char* p) {
        begin = skip_blanks(p, text_end);
        end = token_end(begin, text_end);
    }
    void advance() { move_to(end); }
};

}  // namespace detail
}  // namespace perfcore
