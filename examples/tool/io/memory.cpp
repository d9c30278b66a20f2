#include "io/memory.hpp"

namespace perfcore_tool {
namespace {

class memory_source final : public source {
public:
    explicit memory_source(std::string_view bytes) : rest_(bytes), size_(bytes.size()) {}

    size_t read(char* buffer, size_t capacity) override {
        const size_t count = rest_.copy(buffer, capacity);
        rest_.remove_prefix(count);
        return count;
    }
    std::optional<uint64_t> size() const override { return size_; }

private:
    std::string_view rest_;
    uint64_t size_;
};

}  // namespace

delivery memory_sink::write(std::string_view bytes) {
    written += bytes;
    return delivery::written;
}

std::unique_ptr<source> memory_environment::open(const std::string& path) {
    const auto file = files_.find(path);
    if (file == files_.end()) throw failure(path + ": No such file or directory");
    return std::make_unique<memory_source>(file->second);
}

std::optional<std::vector<std::string>> memory_environment::files_in(const std::string& folder) const {
    const std::string start = folder + '/';
    std::vector<std::string> paths;
    for (const auto& [path, bytes] : files_) {
        if (path.compare(0, start.size(), start) == 0 && path[start.size()] != '.') paths.push_back(path);
    }
    return paths.empty() ? std::nullopt : std::optional(paths);
}

std::string memory_environment::variable(const char* name) const {
    const auto found = variables.find(name);
    return found == variables.end() ? std::string() : found->second;
}

}  // namespace perfcore_tool
