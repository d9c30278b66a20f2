// An environment made of strings.
#pragma once
#include <map>

#include "io/environment.hpp"

namespace perfcore_tool {

/// The bytes of each file, by the name that the arguments give it. Standard input is `-`.
using memory_files = std::map<std::string, std::string_view>;

class memory_sink final : public sink {
public:
    delivery write(std::string_view bytes) override;
    bool is_terminal() const override { return acts_as_terminal; }

    std::string written;
    bool acts_as_terminal = false;
};

class memory_environment : public environment {
public:
    explicit memory_environment(memory_files files) : files_(std::move(files)) {}

    std::unique_ptr<source> open(const std::string& path) override;
    std::optional<std::vector<std::string>> files_in(const std::string& folder) const override;
    bool has_piped_input() const override { return files_.count("-") != 0; }
    sink& standard_output() override { return output; }
    sink& standard_error() override { return errors; }
    std::string variable(const char* name) const override;

    memory_sink output;
    memory_sink errors;
    std::map<std::string, std::string> variables;

private:
    memory_files files_;
};

}  // namespace perfcore_tool
