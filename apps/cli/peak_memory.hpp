#pragma once

namespace cli {

/// The most memory that this process has had resident, in MiB.
double peak_memory_mb();

}  // namespace cli
