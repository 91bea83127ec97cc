#include <iostream>
#include <tessera/tessera.hpp>

int main(int count, char** arguments) {
    const auto saved = tessera::RenderJob::load(count > 1 ? arguments[1] : "demo:boxes")
                           .and_then([](tessera::RenderJob job) { return job.render(); })
                           .and_then([](const tessera::Image& image) { return save_png(image, "picture.png"); });
    if (!saved) std::cerr << saved.error().message << '\n';
    return saved ? 0 : 1;
}
