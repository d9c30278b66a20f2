// Searches for the input in which one byte costs most. probe.cpp is built to report each basic block that it enters.
// An input is kept if one of its bytes enters some block more often, or more blocks in all, than any did before.
// Usage: search SECONDS OUT WORDS SEED... It writes the costliest inputs to OUT0, OUT1 and so on.
#include <algorithm>
#include <chrono>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "probe.hpp"

namespace {

constexpr size_t most_blocks = 8192;
constexpr size_t longest_input = 8192;
constexpr size_t longest_piece = 24;
constexpr size_t longest_run = 320;
constexpr size_t inputs_written = 200;

// Of the byte that is being fed.
uint32_t entries[most_blocks];
uint32_t entered[most_blocks];
size_t entered_count;

struct champion {
    uint32_t entries = 0;
    uint32_t cost = 0;  ///< All the blocks that the same byte entered.
    std::string input;
};

class search {
public:
    explicit search(std::vector<std::string> words) : words_(std::move(words)) {}

    void judge(const std::string& input) {
        alignas(uint64_t) char storage[most_probe_bytes];
        start(storage);
        for (size_t at = 0; at < input.size() && at < longest_input; ++at) {
            feed(storage, &input[at], 1);
            uint32_t cost = 0;
            for (size_t i = 0; i < entered_count; ++i) cost += entries[entered[i]];
            for (size_t i = 0; i < entered_count; ++i) {
                const uint32_t block = entered[i];
                if (by_entries_[block].entries == 0) reached_.push_back(block);
                if (entries[block] > by_entries_[block].entries)
                    by_entries_[block] = {entries[block], cost, input.substr(0, at + 1)};
                if (cost > by_cost_[block].cost) by_cost_[block] = {entries[block], cost, input.substr(0, at + 1)};
                entries[block] = 0;
            }
            entered_count = 0;
        }
    }

    void try_a_mutant() {
        std::string input = any_champion();
        for (size_t changes = 1 + below(3); changes != 0; --changes) mutate(input);
        judge(input + '\n');
    }

    /// The costliest first.
    std::vector<std::string> results() const {
        std::vector<champion> all = by_cost_;
        std::sort(all.begin(), all.end(), [](const champion& left, const champion& right) {
            return left.cost != right.cost ? left.cost > right.cost : left.input < right.input;
        });
        std::vector<std::string> inputs;
        for (const champion& each : all) {
            if (each.cost != 0 && (inputs.empty() || inputs.back() != each.input)) inputs.push_back(each.input);
        }
        return inputs;
    }

private:
    size_t below(size_t limit) { return random_() % limit; }

    const std::string& any_champion() {
        return (below(3) == 0 ? by_entries_ : by_cost_)[reached_[below(reached_.size())]].input;
    }

    /// Most often in the last line, which is the one that costs.
    size_t any_place(const std::string& input) {
        const size_t from = below(4) == 0 || input.size() < 2 ? 0 : input.rfind('\n', input.size() - 2) + 1;
        return from + below(input.size() - from + 1);
    }

    std::string any_piece(const std::string& input) {
        if (below(4) == 0) return std::string(1, static_cast<char>(below(4) == 0 ? below(256) : ' ' + below(95)));
        if (below(3) == 0) return words_[below(words_.size())];
        const std::string& donor = below(2) == 0 ? input : any_champion();
        return donor.substr(any_place(donor), 1 + below(1 + below(longest_piece)));
    }

    /// Replaces a few bytes, or none, by a piece or a run of it; or repeats whole lines, which fills the stores.
    void mutate(std::string& input) {
        const size_t place = any_place(input);
        if (below(8) == 0) {
            const std::string& donor = below(2) == 0 ? input : any_champion();
            const size_t begin = donor.rfind('\n', below(donor.size() + 1)) + 1;
            const std::string lines = donor.substr(begin, donor.find('\n', begin + below(longest_run)) - begin) + '\n';
            input.insert(input.rfind('\n', place) + 1, lines);
            return;
        }
        const std::string piece = below(5) == 0 ? "" : any_piece(input);
        std::string run = piece;
        for (size_t size = below(4) == 0 ? below(longest_run) : 0; !piece.empty() && run.size() < size;) run += piece;
        input.replace(place, below(2) == 0 ? run.size() : below(1 + below(longest_piece)), run);
    }

    std::vector<std::string> words_;
    std::vector<champion> by_entries_{most_blocks};
    std::vector<champion> by_cost_{most_blocks};
    std::vector<uint32_t> reached_;
    std::mt19937 random_;
};

std::string text_of(const char* path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

}  // namespace

void use_text(const char* /*data*/, size_t /*size*/) {}
void use_number(uint64_t /*number*/) {}

extern "C" void __sanitizer_cov_trace_pc_guard_init(uint32_t* first, const uint32_t* end) {
    if (static_cast<size_t>(end - first) > most_blocks) std::abort();
    for (uint32_t block = 0; first != end; ++first) *first = block++;
}

extern "C" void __sanitizer_cov_trace_pc_guard(const uint32_t* block) {
    if (entries[*block]++ == 0) entered[entered_count++] = *block;
}

int main(int argc, char** argv) {
    if (argc < 5) return 2;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(std::stoi(argv[1]));
    std::vector<std::string> words;
    std::istringstream listed(text_of(argv[3]));
    for (std::string word; std::getline(listed, word);) words.push_back(word);

    search costliest(words);
    for (int i = 4; i < argc; ++i) costliest.judge(text_of(argv[i]));
    while (std::chrono::steady_clock::now() < deadline) costliest.try_a_mutant();

    const std::vector<std::string> found = costliest.results();
    for (size_t i = 0; i < found.size() && i < inputs_written; ++i)
        std::ofstream(argv[2] + std::to_string(i), std::ios::binary) << found[i];
}
