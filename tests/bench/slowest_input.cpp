// Searches for the text that full_config reads slowest, by mutating short pieces of the samples and repeating them.
// Prints the slowest of each kind as a multiple of md5sum's speed, and exits 1 if one is under the floor.
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "../../fuzz/harness/files.hpp"
#include "perfcore.hpp"

namespace {

constexpr double floor_of_md5sum = 0.02;
constexpr size_t longest_start = 600;
constexpr size_t longest_unit = 200;
constexpr size_t bytes_in_search = 24'000;  // More than one line can hold.
constexpr size_t bytes_in_report = 200'000;
constexpr size_t kinds_in_report = 30;
constexpr unsigned patience_seconds = 10;

/// `start` comes once, and may open a section. `unit` is repeated after it, and is never empty.
struct recipe {
    std::string start;
    std::string unit;

    std::string text(size_t size) const {
        std::string whole = start;
        while (whole.size() < size) whole += unit;
        return whole;
    }
};

/// Sorts an input by what was read in it, so that the search keeps slow inputs of many kinds.
class classifier : public perfcore::handler {
public:
    void on_section(const perfcore::section& section) {
        format_ = perfcore::name_of(section.format());
        ++counts_[sections];
    }
    void on_symbol(const perfcore::symbol& /*unused*/) { ++counts_[records]; }
    void on_sample(const perfcore::sample& /*unused*/) { ++counts_[records]; }
    void on_frame(const perfcore::frame& /*unused*/) { ++counts_[records]; }
    void on_duration(const perfcore::duration& /*unused*/) { ++counts_[records]; }
    void on_note(const perfcore::note& /*unused*/) { ++counts_[notes]; }
    void on_problem(const perfcore::problem& /*unused*/) { ++counts_[problems]; }

    std::string kind() const {
        constexpr std::array<const char*, 5> names = {"quiet", "sections", "records", "notes", "problems"};
        const auto commonest = std::max_element(counts_.begin(), counts_.end()) - counts_.begin();
        return std::string(format_) + "-" + names[static_cast<size_t>(commonest)];
    }

private:
    enum tally { quiet, sections, records, notes, problems };
    static constexpr size_t events_of_a_start = 30;

    const char* format_ = "unknown";
    std::array<size_t, 5> counts_ = {events_of_a_start};
};

struct trial {
    recipe input;
    std::string kind;
    double seconds_per_byte = 0;
};

std::string_view being_read;

void report_endless_loop(int /*signal*/) {
    const std::string_view message = "The parser does not finish this input:\n";
    for (const std::string_view part : {message, being_read.substr(0, longest_start + 3 * longest_unit)}) {
        if (write(STDERR_FILENO, part.data(), part.size()) < 0) break;
    }
    _exit(1);
}

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// Takes the least time of `runs`, since other work on the machine can only add to it.
trial measure(const recipe& input, size_t size, int runs) {
    const std::string text = input.text(size);
    trial fastest = {input, "", 1};
    being_read = text;
    alarm(patience_seconds);
    for (int run = 0; run < runs; ++run) {
        classifier seen;
        const double started = cpu_seconds();
        perfcore::parser<classifier, perfcore::full_config> parser(seen);
        parser.feed(text.data(), text.size());
        static_cast<void>(parser.finish());
        const double taken = (cpu_seconds() - started) / static_cast<double>(text.size());
        fastest.seconds_per_byte = std::min(fastest.seconds_per_byte, taken);
        fastest.kind = seen.kind() + (input.unit.find_first_of("\r\n") == std::string::npos ? "-one-line" : "");
    }
    alarm(0);
    return fastest;
}

double user_seconds_of_children() {
    rusage usage = {};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec) + static_cast<double>(usage.ru_utime.tv_usec) / 1e6;
}

double md5sum_seconds_per_byte() {
    const std::string block(bytes_in_report, 'a');
    const size_t blocks = 1000;
    const double started = user_seconds_of_children();
    FILE* const md5sum = popen("md5sum >/dev/null", "w");  // NOLINT(cert-env33-c): the command is a constant
    fuzz::require(md5sum != nullptr, "md5sum starts");
    for (size_t i = 0; i < blocks; ++i) std::fwrite(block.data(), 1, block.size(), md5sum);
    fuzz::require(pclose(md5sum) == 0, "md5sum succeeds");
    return (user_seconds_of_children() - started) / static_cast<double>(blocks * block.size());
}

class mutator {
public:
    explicit mutator(std::vector<std::string> samples) : samples_(std::move(samples)) {}

    size_t below(size_t bound) { return random_() % bound; }

    /// Some lines of a sample, and the next few to repeat.
    recipe fresh() {
        const std::string& sample = samples_[below(samples_.size())];
        const size_t cut = line_start(sample, below(sample.size()));
        const size_t begin = cut < longest_start ? 0 : line_start(sample, cut - below(longest_start));
        const size_t end = line_start(sample, cut + below(longest_unit));
        return {sample.substr(begin, cut - begin), end > cut ? sample.substr(cut, end - cut) : "1\n"};
    }

    recipe mutated(recipe input) {
        for (size_t changes = 1 + below(3); changes > 0; --changes) {
            if (below(20) == 0) input.start = below(2) == 0 ? fresh().start : "";
            change(below(8) == 0 ? input.start : input.unit);
        }
        input.start.resize(std::min(input.start.size(), longest_start));
        input.unit.resize(std::clamp<size_t>(input.unit.size(), 1, longest_unit), '\n');
        return input;
    }

private:
    static size_t line_start(const std::string& text, size_t inside) { return text.rfind('\n', inside) + 1; }

    void change(std::string& text) {
        const size_t at = below(text.size() + 1);
        const std::string& sample = samples_[below(samples_.size())];
        const size_t from = below(sample.size());
        switch (below(8)) {
            case 0: text.erase(at, 1); break;
            case 1: text.erase(at, 1 + below(40)); break;
            case 2: text = text.substr(at, 1 + below(20)); break;
            case 3: text.replace(at, below(2), 1, sample[from]); break;
            case 4: text.replace(at, below(2), 1, static_cast<char>(below(128))); break;
            case 5: text.replace(at, below(2), 1, "\n 1a"[below(4)]); break;
            case 6: text.insert(at, sample, from, 1 + below(12)); break;
            default: text += fresh().unit; break;
        }
    }

    std::vector<std::string> samples_;
    std::mt19937_64 random_{std::random_device()()};
};

std::vector<trial> search(mutator& source, double seconds) {
    std::vector<trial> slowest;
    std::map<std::string, size_t> place_of_kind;
    for (const double end = cpu_seconds() + seconds; cpu_seconds() < end;) {
        const bool is_fresh = slowest.empty() || source.below(10) == 0;
        const recipe input = is_fresh ? source.fresh() : source.mutated(slowest[source.below(slowest.size())].input);
        const trial first = measure(input, bytes_in_search, 1);
        const size_t place = place_of_kind.emplace(first.kind, slowest.size()).first->second;
        if (place == slowest.size()) slowest.emplace_back();
        trial& holder = slowest[place];
        if (first.seconds_per_byte <= holder.seconds_per_byte) continue;
        // The holder is timed again too, or one that met a slow moment would never be beaten.
        if (!holder.input.unit.empty()) holder = measure(holder.input, bytes_in_search, 1);
        const trial again = measure(input, bytes_in_search, 2);
        if (again.seconds_per_byte > holder.seconds_per_byte) holder = again;
    }
    return slowest;
}

std::string quoted(const std::string& text) {
    std::string shown = "\"";
    for (const char c : text) {
        std::array<char, 5> escape = {c};
        if (c < ' ' || c > '~' || c == '"' || c == '\\') {
            std::snprintf(escape.data(), escape.size(), c == '\n' ? "\\n" : "\\%03o", static_cast<unsigned char>(c));
        }
        shown += escape.data();
    }
    return shown + '"';
}

/// Returns whether all are above the floor.
bool report(std::vector<trial> slowest, const std::filesystem::path& folder) {
    const double md5sum = md5sum_seconds_per_byte();
    for (trial& each : slowest) each.seconds_per_byte = measure(each.input, bytes_in_report, 3).seconds_per_byte;
    std::sort(slowest.begin(), slowest.end(),
              [](const trial& one, const trial& other) { return one.seconds_per_byte > other.seconds_per_byte; });
    slowest.resize(std::min(slowest.size(), kinds_in_report));
    std::filesystem::create_directories(folder);
    for (const trial& each : slowest) {
        std::printf("%.4f x md5sum  %-34s %s, after %zu bytes\n", md5sum / each.seconds_per_byte, each.kind.c_str(),
                    quoted(each.input.unit).c_str(), each.input.start.size());
        std::ofstream(folder / (each.kind + ".txt"), std::ios::binary) << each.input.text(bytes_in_report);
    }
    return md5sum / slowest.front().seconds_per_byte >= floor_of_md5sum;
}

}  // namespace

int main(int argc, char** argv) {
    std::vector<std::string> samples;
    for (int i = 3; i < argc; ++i) {
        for (const auto& file : fuzz::files_at(argv[i])) {
            if (std::filesystem::file_size(file) > 0) samples.push_back(fuzz::contents_of(file));
        }
    }
    const double seconds = samples.empty() ? 0 : std::strtod(argv[1], nullptr);
    if (seconds <= 0) {
        std::fputs("usage: slowest_input SECONDS OUTPUT_FOLDER SAMPLE_FILE|SAMPLE_FOLDER...\n", stderr);
        return 2;
    }
    std::signal(SIGALRM, report_endless_loop);
    mutator source(std::move(samples));
    return report(search(source, seconds), argv[2]) ? 0 : 1;
}
