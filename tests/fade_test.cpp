#include "pipelines/splat/probe_tracker.hpp"
#include "snapshot/snapshot_cache.hpp"
#include "support.hpp"

namespace tessera::test {
namespace {

struct Fade : testing::Test {
    void step(float x, double elapsed) {
        time += Seconds(elapsed);
        tracker.follow({snapshots.take(scene.data(), {}), {.position = {x, 0, 0}}, time, classic, 1, {16, 9}});
    }

    /// Moves along X at `speed` until the first fade ends, and returns how long it ran.
    double time_a_fade(float speed) {
        constexpr double frame = 0.001;
        int frames = 0;
        for (float x = -0.49f; frames == 0 || tracker.progress() < 1; x += speed * static_cast<float>(frame)) {
            step(x, frame);
            frames += tracker.progress() < 1 ? 1 : 0;
        }
        return frames * frame;
    }

    Scene scene;
    SnapshotCache snapshots;
    Settings classic = unwrap(look("classic"));
    ProbeTracker tracker;
    Seconds time{0};
};

TEST_F(Fade, StartsSettledOnTheNearestGridPoint) {
    step(-2.5f, 0);
    EXPECT_EQ(tracker.current()[0].origin, glm::vec3(-3, 0, 0));
    EXPECT_EQ(tracker.progress(), 1);
}

TEST_F(Fade, BeginsAtTheCellsBorderAndCountsItsFirstFrame) {
    step(0.48f, 0);
    step(0.49f, 0.05);
    EXPECT_EQ(tracker.progress(), 1);
    step(0.51f, 0.05);
    EXPECT_EQ(tracker.previous()[0].origin.x, 0);
    EXPECT_EQ(tracker.current()[0].origin.x, 1);
    EXPECT_FLOAT_EQ(tracker.progress(), 0.1f);
}

TEST_F(Fade, TakesHalfASecondAtAWalk) { EXPECT_NEAR(time_a_fade(1), 0.5, 0.003); }
TEST_F(Fade, ShortensWithSpeed) { EXPECT_NEAR(time_a_fade(5), 0.2, 0.003); }

TEST_F(Fade, IsNeverInterruptedAndALongFrameCountsAsATenth) {
    step(0.49f, 0);
    step(0.51f, 9);
    EXPECT_FLOAT_EQ(tracker.progress(), 0.2f);
    for (int frame = 0; frame < 3; ++frame) step(0.49f, 0.1);
    EXPECT_EQ(tracker.current()[0].origin.x, 1);
    for (int frame = 0; frame < 3; ++frame) step(0.49f, 0.1);
    EXPECT_EQ(tracker.current()[0].origin.x, 0);
}

TEST_F(Fade, WaitsPastTheBorderWithHysteresis) {
    classic.probe.hysteresis = 0.15f;
    for (const float x : {0.0f, 0.6f, 0.4f, 0.64f}) step(x, 0.1);
    EXPECT_EQ(tracker.current()[0].origin.x, 0);
    step(0.66f, 0.1);
    EXPECT_EQ(tracker.current()[0].origin.x, 1);
}

TEST_F(Fade, DoesNotCrossACutOrAMoveInNoTime) {
    step(0, 0);
    tracker.cut();
    step(1, 0.01);
    EXPECT_EQ(tracker.current()[0].origin.x, 1);
    EXPECT_EQ(tracker.progress(), 1);
    step(2, 0);
    EXPECT_EQ(tracker.current()[0].origin.x, 2);
    EXPECT_EQ(tracker.progress(), 1);
}

}  // namespace
}  // namespace tessera::test
