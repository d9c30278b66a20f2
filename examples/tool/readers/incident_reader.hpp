// Groups the incidents of kernel logs by their reason and their first frames.
#pragma once
#include <map>
#include <string>
#include <vector>

#include "readers/input.hpp"

namespace perfcore_tool {

struct incident_kind {
    perfcore::reason why;
    /// The function to blame and its callers. Empty if the log shows none.
    std::vector<std::string> frames;
    uint64_t count;
    // Of the first of the kind.
    std::string file;
    uint64_t line;
    std::string heading;

    std::string_view function() const { return frames.empty() ? std::string_view() : frames.front(); }
    /// Whether one of the globs names its function. One with no function is never known.
    bool is_known(const std::vector<std::string>& globs) const;
};

class incident_tally {
public:
    void add(const perfcore::incident& found, const std::string& file);
    /// The commonest first, and else in the order of their first appearance.
    std::vector<incident_kind> kinds() const;

private:
    std::vector<incident_kind> kinds_;
    std::map<std::string, size_t> index_;
};

/// Listens to one file.
class incident_reader final : public listener {
public:
    /// `into` must outlive this.
    incident_reader(const std::string& path, incident_tally& into) : adder_{display_name(path), into}, found_(adder_) {}
    incident_reader(const incident_reader&) = delete;
    incident_reader& operator=(const incident_reader&) = delete;

    void on_section(const perfcore::section& event) override { found_.on_section(event); }
    void on_note(const perfcore::note& event) override { found_.on_note(event); }
    void on_sample(const perfcore::sample& event) override { found_.on_sample(event); }
    void on_frame(const perfcore::frame& event) override { found_.on_frame(event); }
    void on_stack_end(const perfcore::stack_end& event) override { found_.on_stack_end(event); }

    /// After the input. Throws failure if that was no kernel log.
    void finish();

private:
    struct adder {
        std::string file;
        incident_tally& tally;

        void operator()(const perfcore::incident& found) const { tally.add(found, file); }
    };

    adder adder_;
    perfcore::incidents<adder> found_;
};

}  // namespace perfcore_tool
