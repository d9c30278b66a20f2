#pragma once
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "require.hpp"

namespace fuzz {

/// `path` if it is a file, and otherwise the files below it, sorted.
inline std::vector<std::filesystem::path> files_at(const std::filesystem::path& path) {
    if (!std::filesystem::is_directory(path)) return {path};
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
        if (entry.is_regular_file()) files.push_back(entry.path());
    }
    std::sort(files.begin(), files.end());
    return files;
}

inline std::string contents_of(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    require(file.is_open(), "an input can be opened");
    std::ostringstream contents;
    contents << file.rdbuf();
    return contents.str();
}

}  // namespace fuzz
