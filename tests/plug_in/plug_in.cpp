// Stands for an engine's plug-in, which can link the library only if that is position-independent.
#include <tessera/tessera.hpp>

extern "C" bool draws_a_picture() {
    return tessera::RenderJob::load("demo:boxes")
        .and_then([](tessera::RenderJob job) { return job.render(); })
        .has_value();
}
