#pragma once

#include <tessera/window.hpp>

namespace cli {

/// The viewer's camera: flown, orbited, or in trixel mode panned and zoomed. Until the user steers, it follows the
/// file's.
class Steering {
public:
    explicit Steering(tessera::Window& window) : window_(window) {}

    void reset(const tessera::AnyCamera& scripted, const tessera::Scene& scene);
    void press(tessera::Key key, const tessera::Scene& scene);
    const tessera::AnyCamera& steer(const tessera::AnyCamera& scripted, const tessera::Input& input,
                                    tessera::Seconds elapsed, const tessera::View& view);

    [[nodiscard]] const tessera::AnyCamera& camera() const { return camera_; }
    [[nodiscard]] std::string name() const;
    [[nodiscard]] const char* help() const;

private:
    [[nodiscard]] bool isometric() const { return std::holds_alternative<tessera::IsoCamera>(camera_); }
    void toggle_orbit(const tessera::Scene& scene);

    tessera::Window& window_;
    tessera::AnyCamera camera_;
    tessera::FlyControl fly_;
    float first_focus_ = 0;
    bool orbiting_ = false;
    bool taken_over_ = false;
};

}  // namespace cli
