// A seal is a checksum that a file carries, by which a later run knows that Tessera wrote it and nobody has edited it.
// It covers the file's role too, so that a sheet's second page is told from another sheet of the same name. It does not
// cover the path, so files can be moved.
#pragma once

#include "formats/files.hpp"

namespace tessera {

/// A format's writer puts this where the format allows any text, after all text that came from the user.
inline constexpr std::string_view blank_seal = "tessera-00000000";

/// Fills in the blank seal. A PNG needs none: it is given a chunk for one.
Bytes sealed(Bytes file, std::string_view role);

bool is_sealed(std::span<const unsigned char> file, std::string_view role);

}  // namespace tessera
