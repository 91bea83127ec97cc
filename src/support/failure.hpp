// Inside the library a fault travels as an exception. `guarded` turns it into a Result at the public boundary.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <system_error>

#include "tessera/error.hpp"

namespace tessera {

using Code = Error::Code;

template <class... Arguments>
[[noreturn]] void fail(Code code, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    throw Failure({fmt::format(format, std::forward<Arguments>(arguments)...), code});
}

template <class... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fail(Code::invalid_argument, format, std::forward<Arguments>(arguments)...);
}

/// Checks one of the library's own rules, in every build. A library must not end its host, so a breach is an error.
inline void expect_that(bool holds, const char* rule) {
    if (!holds) [[unlikely]]
        fail(Code::internal, "Tessera broke its own rule that {}", rule);
}

/// Fails if there would be more `things` than one of limits.hpp allows.
inline void check_limit(std::uint64_t count, std::uint64_t most, std::string_view things) {
    if (count > most) fail(Code::limit, "it would have {} {}; the most is {}", count, things, most);
}

inline Error to_error(const std::exception& fault) {
    if (const auto* own = dynamic_cast<const Failure*>(&fault)) return {own->what(), own->code};
    if (dynamic_cast<const std::bad_alloc*>(&fault)) return {"out of memory", Code::out_of_memory};
    return {fault.what(), dynamic_cast<const std::system_error*>(&fault) ? Code::system : Code::invalid_argument};
}

template <class Work>
Result<std::invoke_result_t<Work>> guarded(Work&& work) {
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const std::exception& fault) {
        return tl::unexpected(to_error(fault));
    }
}

/// The message and a line's end, or nothing: several of these make one list.
inline std::string fault_line(const Result<>& result) { return result ? "" : result.error().message + '\n'; }

/// Runs `work`, and puts `place` in front of the message of any fault. A fault with no code of its own gets `usual`.
template <class Work>
auto within(std::string_view place, Work&& work, Code usual = Code::invalid_argument) {
    try {
        return work();
    } catch (const std::exception& fault) {
        const Error error = to_error(fault);
        fail(error.code == Code::invalid_argument ? usual : error.code, "{}: {}", place, error.message);
    }
}

/// As `within`, for the work of reading a file: a value that makes no sense is then the file's fault.
template <class Work>
auto within_file(std::string_view name, Work&& work) {
    return within(name, std::forward<Work>(work), Code::bad_file);
}

}  // namespace tessera
