#include "support.hpp"

#include "../support/engines.hpp"

#include <memory>

outcome read_through(const std::string& text, any_handler& handler) {
    const auto parser = std::make_unique<perfcore::parser<any_handler, perfcore::full_config>>(handler);
    int pauses = 0;
    perfcore::result last = parser->feed(text.data(), text.size());
    for (; last.status() == perfcore::status::paused; ++pauses) {
        const auto taken = static_cast<size_t>(last.offset());
        last = parser->feed(text.data() + taken, text.size() - taken);
    }
    for (last = parser->finish(); last.status() == perfcore::status::paused; ++pauses) last = parser->finish();
    return {last.status(), pauses};
}
