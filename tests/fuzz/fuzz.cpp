// A libFuzzer target for the kind of file that TESSERA_FUZZ_SUFFIX names. scripts/fuzz builds and runs it.
#include <unistd.h>

#include <fstream>
#include <tessera/tessera.hpp>

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace tessera;
    static const char* const suffix = std::getenv("TESSERA_FUZZ_SUFFIX");
    static const std::string file = "input" + std::to_string(getpid()) + "." + (suffix ? suffix : "glb");
    std::ofstream(file, std::ios::binary).write(bytes, static_cast<std::streamsize>(size));
    if (file.ends_with(".pal")) {
        static_cast<void>(load_palette(file));
    } else if (Result<LoadedScene> loaded = load_scene(file, {"no importer"})) {
        for (const AnimationInfo& animation : loaded->scene.animations())
            static_cast<void>(loaded->scene.pose(animation.id, animation.duration / 3));
        static_cast<void>(loaded->scene.bounds());
    }
    return 0;
}
