// What the program needs to know of its own process. There is a POSIX and a Windows source.
#pragma once

#include <cstddef>
#include <filesystem>

namespace cli {

/// Makes up for how the process was started: with a standard stream closed, or with signals ignored. A failed write is
/// then an error to report, and never the end of the process.
void settle_process();

std::filesystem::path own_program();

/// Where this user's caches for Tessera belong; empty if that is not known.
std::filesystem::path cache_folder();

/// The most memory that this process has had resident, in MiB.
double peak_memory_mb();

bool errors_go_to_terminal();

/// Until it is called with null, a crash prints `line`, which must last, and ends the program with status 1.
void explain_crashes(const char* line);

/// Stops line ends from being translated.
void make_output_binary();

/// From now on, the process is ended if it computes for longer, and cannot allocate more.
void limit_process(int seconds, std::size_t bytes);

}  // namespace cli
