// Decides which records of an input belong together, and hands them to a builder.
#pragma once
#include <list>
#include <memory>

#include "model/budget_run.hpp"
#include "readers/capture_builder.hpp"
#include "readers/input.hpp"
#include "readers/run_seams.hpp"

namespace perfcore_tool {

/// Whether the sections of an event become one capture, the two sides of a comparison, or a capture for each run.
enum class run_count : uint8_t { one, two, all };

/// The first event that the options allow is used. But a file that begins in the middle of a record begins with a
/// fragment, which can look like any event of any format. So while all that was read may be fragments, the next event
/// is read too, and the end of the input decides. So too where a profile or a trace follows one of the further kinds of
/// text, as a trace that the kernel dumps follows its oops: it matters more.
class event_chooser final : public listener {
public:
    event_chooser(std::string file, const read_options& given, const capture_detail& detail, run_count runs);

    void on_section(const perfcore::section& event) override;
    void on_symbol(const perfcore::symbol& event) override;
    void on_sample(const perfcore::sample& event) override;
    void on_frame(const perfcore::frame& event) override;
    void on_stack_end(const perfcore::stack_end& event) override;
    void on_duration(const perfcore::duration& event) override;
    void on_note(const perfcore::note& event) override;

    /// As many captures as there are runs. Throws failure if there is nothing to show.
    std::vector<capture> finish();
    /// The same for run_count::all. An event that counts the same as `preferred` is used before the first. The other
    /// events are added to `others`, unless that is null.
    run_list finish_all(std::string_view preferred, run_list* others);

private:
    struct event_key {
        capture_kind kind;
        perfcore::format format;
        std::string_view name;
        /// Whether its weights can be added to those of another section. Percentages cannot.
        bool is_addable;
    };
    struct candidate {
        std::unique_ptr<capture_builder> builder;
        size_t section;
        bool is_addable;
        /// Whether it begins where a fragment would: on the first lines, with no header above.
        bool begins_input;
        uint64_t records = 0;
        // Only for run_count::all.
        run_seams seams = {};
        size_t sections = 1;
        size_t last_section = section;
        uint64_t repeats = 1;
        bool has_entries = false;
        /// The printed names of the tables that it adds up, one for each kind of core.
        std::set<std::string> core_events = {};

        const capture& read() const { return builder->draft.result; }
        bool is_of(const event_key& key) const { return key.format == read().format && key.name == read().event; }
        bool may_be_fragment() const { return records == 0 || (records == 1 && begins_input); }
    };

    /// Null if the records of this event are left out.
    candidate* candidate_for(event_key key, uint64_t line);
    candidate* open_run_of(const event_key& key);
    /// Whether the record ends the run of `owner`, and with it those of all other events.
    bool ends_runs(candidate* owner, const run_seams::record& next);
    template <class Call>
    candidate* owner_of_call(const Call& event);
    /// `owner`, unless the call begins another run.
    candidate* run_of_call(candidate* owner, const run_seams::record& next, uint64_t line);
    void add_to_waits(const perfcore::sample& event);
    void require_candidates();
    void add_run(candidate& from, run_list& to, bool is_one_of_several);
    bool gives_way(const candidate& further) const;
    bool has_room_for(const event_key& key) const;
    void note_left_out(perfcore::format printed_as, std::string_view name, size_t section);
    candidate* chosen_calls(uint64_t line);
    bool is_in_kernel(const perfcore::frame& call) const;
    void count_record(candidate* owner);
    void begin_table(const perfcore::section& event);
    void end_table();
    candidate& first_run();
    candidate& second_run(const candidate& first);
    candidate& run_in_section(size_t section);
    void add_cautions(capture& read, size_t section) const;
    std::string list_of_events(const capture* used) const;

    struct left_out {
        perfcore::format format;
        std::string name;
        size_t section;
    };

    std::string file_;
    const read_options& given_;
    const capture_detail& detail_;
    run_count runs_;
    /// A list, so that they do not move.
    std::list<candidate> candidates_;
    /// For run_count::all: those that a later section can add to.
    std::vector<candidate*> open_runs_;
    bool has_too_many_events_ = false;
    std::string name_on_any_core_;
    bool has_event_count_ = false;
    /// From the heading of perf stat.
    uint64_t repeats_ = 1;
    std::vector<left_out> left_out_;
    uint64_t records_ = 0;

    size_t section_number_ = 0;
    perfcore::format section_format_ = perfcore::format::automatic;
    perfcore::printer section_printer_ = perfcore::printer::unknown;
    bool skips_section_ = false;
    /// Who takes the rows of this section, the frames of this sample, and the calls of this section.
    candidate* table_ = nullptr;
    sample_reader* sample_ = nullptr;
    std::optional<candidate*> calls_;
    /// Only for --off-cpu and --wakeups, with who takes the waits.
    std::optional<wait_source> waits_;
    candidate* owner_of_waits_ = nullptr;

    report_header header_;
    bool has_header_ = false;
    bool has_losses_ = false;
};

}  // namespace perfcore_tool
