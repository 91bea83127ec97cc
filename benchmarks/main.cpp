#include <random>

#include "benchmarks.hpp"

int main(int count, char** arguments) {
    namespace fs = std::filesystem;
    const std::string_view filter = count > 1 ? arguments[1] : "";
    const fs::path folder = fs::temp_directory_path() / fmt::format("tessera-benchmarks-{:x}", std::random_device()());
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    int status = 0;
    try {
        fs::create_directories(folder);
        fs::current_path(folder);
        if (filter == "soak") {
            benchmarks::soak();
        } else {
            benchmarks::time_scenes(filter);
            benchmarks::time_operations(filter);
        }
    } catch (const std::exception& fault) {
        fmt::print(stderr, "{}\n", fault.what());
        status = 1;
    }
    fs::remove_all(folder);
    return status;
}
