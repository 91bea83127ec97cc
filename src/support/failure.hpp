// Inside the library a fault travels as an exception. `guarded` turns it into a Result at the public boundary.
#pragma once

#include <fmt/core.h>

#include <new>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "tessera/error.hpp"

namespace tessera {

template <class... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    throw std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...));
}

/// Fails if there would be more `things` than one of limits.hpp allows.
inline void check_limit(std::uint64_t count, std::uint64_t most, std::string_view things) {
    if (count > most) fail("it would have {} {}; the most is {}", count, things, most);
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
    } catch (const std::bad_alloc&) {
        return tl::unexpected(Error{"out of memory"});
    } catch (const std::exception& fault) {
        return tl::unexpected(Error{fault.what()});
    }
}

/// The message and a line's end, or nothing: several of these make one list.
inline std::string fault_line(const Result<>& result) { return result ? "" : result.error().message + '\n'; }

/// Runs `work`, and puts `place` in front of the message of any fault.
template <class Work>
auto within(std::string_view place, Work&& work) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        fail("{}: out of memory", place);
    } catch (const std::exception& fault) {
        fail("{}: {}", place, fault.what());
    }
}

}  // namespace tessera
