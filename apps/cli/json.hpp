#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace cli {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8, as a file's name may hold, become replacement characters.
inline void print_json(const Json& value) {
    fmt::print("{}\n", value.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace cli
