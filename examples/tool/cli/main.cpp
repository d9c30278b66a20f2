// The perfcore command on a POSIX system.
#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "cli/run.hpp"

namespace perfcore_tool {
namespace {

failure last_error(const std::string& subject) { return failure(subject + ": " + std::strerror(errno)); }

/// A command that appends to the file which it reads would never come to its end.
bool is_standard_output(int descriptor) {
    struct stat input = {};
    struct stat output = {};
    return ::fstat(descriptor, &input) == 0 && ::fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(input.st_mode) &&
           input.st_dev == output.st_dev && input.st_ino == output.st_ino;
}

class file_source final : public source {
public:
    explicit file_source(const std::string& path)
        : path_(path), descriptor_(path == "-" ? STDIN_FILENO : ::open(path.c_str(), O_RDONLY)) {
        if (descriptor_ < 0) throw last_error(path);
        if (!is_standard_output(descriptor_)) return;
        if (path != "-") ::close(descriptor_);
        throw failure(path + ": the input is also the output");
    }
    file_source(const file_source&) = delete;
    file_source& operator=(const file_source&) = delete;
    ~file_source() override {
        if (path_ != "-") ::close(descriptor_);
    }

    size_t read(char* buffer, size_t capacity) override {
        for (;;) {
            const ssize_t count = ::read(descriptor_, buffer, capacity);
            if (count >= 0) return static_cast<size_t>(count);
            if (errno != EINTR) throw last_error(path_);
        }
    }
    bool stays_quiet(std::chrono::milliseconds patience) override {
        pollfd watched = {descriptor_, POLLIN, 0};
        return ::poll(&watched, 1, static_cast<int>(patience.count())) == 0;
    }
    std::optional<uint64_t> size() const override {
        struct stat facts = {};
        if (::fstat(descriptor_, &facts) != 0 || !S_ISREG(facts.st_mode)) return std::nullopt;
        return static_cast<uint64_t>(facts.st_size);
    }

private:
    std::string path_;
    int descriptor_;
};

class file_sink final : public sink {
public:
    explicit file_sink(int descriptor) : descriptor_(descriptor) {}

    delivery write(std::string_view bytes) override {
        while (!bytes.empty()) {
            const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
            if (count >= 0) {
                bytes.remove_prefix(static_cast<size_t>(count));
            } else if (errno == EPIPE) {
                return delivery::reader_gone;
            } else if (errno != EINTR) {
                throw last_error("cannot write the output");
            }
        }
        return delivery::written;
    }
    bool is_terminal() const override { return ::isatty(descriptor_) != 0; }
    std::optional<size_t> width() const override {
        winsize window = {};
        if (::ioctl(descriptor_, TIOCGWINSZ, &window) != 0 || window.ws_col == 0) return std::nullopt;
        return window.ws_col;
    }

private:
    int descriptor_;
};

class posix_environment final : public environment {
public:
    std::unique_ptr<source> open(const std::string& path) override { return std::make_unique<file_source>(path); }
    std::optional<std::vector<std::string>> files_in(const std::string& folder) const override {
        const std::unique_ptr<DIR, int (*)(DIR*)> listing(folder == "-" ? nullptr : ::opendir(folder.c_str()),
                                                          ::closedir);
        if (!listing) return std::nullopt;
        std::vector<std::string> paths;
        while (const dirent* const entry = ::readdir(listing.get())) {
            const std::string path = folder + (folder.back() == '/' ? "" : "/") + entry->d_name;
            struct stat facts = {};
            const bool is_folder = ::stat(path.c_str(), &facts) == 0 && S_ISDIR(facts.st_mode);
            if (entry->d_name[0] != '.' && !is_folder) paths.push_back(path);
        }
        std::sort(paths.begin(), paths.end());
        return paths;
    }
    bool has_piped_input() const override {
        struct stat facts = {};
        return ::fstat(STDIN_FILENO, &facts) == 0 && !S_ISCHR(facts.st_mode);
    }
    sink& standard_output() override { return output_; }
    sink& standard_error() override { return errors_; }
    std::string variable(const char* name) const override {
        const char* const value = std::getenv(name);
        return value != nullptr ? value : "";
    }

private:
    file_sink output_{STDOUT_FILENO};
    file_sink errors_{STDERR_FILENO};
};

}  // namespace
}  // namespace perfcore_tool

int main(int argc, char** argv) {
    // A closed pipe then shows as EPIPE, and the command keeps its own exit status.
    std::signal(SIGPIPE, SIG_IGN);
    perfcore_tool::posix_environment outside;
    const std::vector<std::string> arguments(argv + (argc > 0 ? 1 : 0), argv + argc);
    return static_cast<int>(perfcore_tool::run(arguments, outside));
}
