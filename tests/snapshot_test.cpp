// Drawing only reads a scene, and a change costs what it touches.
#include "modes.hpp"
#include "snapshot/queries.hpp"
#include "snapshot/snapshot_cache.hpp"

namespace tessera::test {
namespace {

struct Crowd : testing::Test {
    static constexpr int side = 100;

    Crowd() {
        const MeshId mesh = unwrap(scene.node(add_box(scene, {0, 0, 0}, glm::vec3(0.5f)))).mesh;
        for (int index = 1; index < side * side; ++index)
            nodes.push_back(
                unwrap(scene.add_node({.transform = {glm::ivec3(index % side, 0, index / side)}, .mesh = mesh})));
        before = take().in_order();
        generation = take().generation;
    }

    DrawItems take() { return cache.take(scene.data(), {}).items; }

    /// Of the items that there were at first. The others have been made anew, or are gone.
    std::ptrdiff_t untouched() {
        std::vector<const DrawItem*> now =
            take().in_order([](const Bounds& /*bounds*/) { return true; }, DrawItems::Which::stills);
        std::ranges::sort(now);
        return std::ranges::count_if(before,
                                     [&](const DrawItem* item) { return std::ranges::binary_search(now, item); });
    }

    Scene scene;
    SnapshotCache cache;
    std::vector<NodeId> nodes;
    std::vector<const DrawItem*> before;
    Fingerprint generation;
};

TEST_F(Crowd, MovingOneNodeRedoesThatOne) {
    unwrap(scene.set_transform(nodes[500], {{3, 4, 5}}));
    EXPECT_EQ(untouched(), side * side - 1);
    ASSERT_EQ(take().movers.size(), 1);
    EXPECT_EQ(take().movers[0]->bounds.center(), glm::vec3(3, 4, 5));
    EXPECT_EQ(take().generation, generation);
}

TEST_F(Crowd, HidingOneNodeRedrawsOnlyItsBox) {
    unwrap(scene.set_visible(nodes[0], false));
    EXPECT_EQ(untouched(), side * side - 1);
    EXPECT_EQ(take().generation, generation);
    ASSERT_EQ(take().edits->size(), 1);
    EXPECT_EQ(take().edits->begin()->second.bounds.min, glm::vec3(0.75f, -0.25f, -0.25f));
}

struct Changes : EveryMode {
    [[nodiscard]] static int passes_of(const View& view, std::string_view stage) {
        const std::vector<StageReport> report = unwrap(view.report());
        return std::ranges::find(report, stage, &StageReport::name)->passes;
    }

    NodeId add_colored(glm::vec3 center, MaterialId material) {
        return unwrap(
            scene.add_node({.transform = {center}, .mesh = unwrap(scene.add_mesh(box_mesh(glm::vec3(3), material)))}));
    }

    Settings lit = settings({std::string("mode=") + GetParam()});
};

TEST_P(Changes, NeverComeFromDrawing) {
    unwrap(scene.add_node(
        {.sprite = Sprite{.pixel = 1, .color = red}, .emitter = Emitter{.count = 5, .velocity = {0, 3, 0}}}));
    const std::uint64_t revision = scene.data().log().revision();
    const Bounds bounds = scene.bounds();
    const Image first = draw(lit);
    EXPECT_NE(draw(lit, Seconds(0.3)), first);
    EXPECT_EQ(scene.data().log().revision(), revision);
    EXPECT_EQ(scene.bounds().max, bounds.max);
    EXPECT_EQ(draw(lit), first);
}

TEST_P(Changes, GiveWhatANewViewDraws) {
    const MaterialId paint = unwrap(scene.add_material({.color = {1, 0, 0, 1}}));
    const NodeId hidden = add_colored({-5, 1.5, 0}, paint);
    const NodeId mover = add_colored({5, 1.5, 0}, paint);
    add_colored({3, 1.5, 3}, paint);
    View view = make_view(lit, size);
    const std::vector<std::function<Result<>()>> changes{[&] { return scene.set_visible(hidden, false); },
                                                         [&] {
                                                             return scene.set_transform(mover, {{4, 1.5, 0}});
                                                         },
                                                         [&] {
                                                             return scene.set_material(paint, {.color = {0, 0, 1, 1}});
                                                         },
                                                         [&] {
                                                             return scene.set_transform(mover, {{-8, 1.5, 6}});
                                                         },
                                                         [&] { return scene.set_visible(hidden, true); },
                                                         [&] { return scene.set_visible(mover, false); }};
    Image last = unwrap(view.render(scene, camera()));
    for (const auto& change : changes) {
        unwrap(change());
        const Image image = unwrap(view.render(scene, camera()));
        EXPECT_NE(image, last);
        EXPECT_EQ(last = image, draw(lit));
    }
}

TEST_P(Changes, OfColourLeaveTheShadowMapsAlone) {
    const MaterialId paint = unwrap(scene.add_material({.color = {1, 0, 0, 0.5f}, .blend = true}));
    const NodeId solid = add_colored({-5, 1.5, 0}, unwrap(scene.add_material({})));
    add_colored({0, 1.5, 0}, paint);
    const std::string_view stage = is("trixel") ? "light" : "shadow";
    const int relighting = is("trixel") ? 1 : 0;
    View view = make_view(lit, size);
    unwrap(view.render(scene, camera()));
    unwrap(scene.set_material(paint, {.color = {0, 1, 0, 0.5f}, .blend = true}));
    unwrap(view.render(scene, camera()));
    EXPECT_LE(passes_of(view, stage), relighting);

    unwrap(scene.set_visible(solid, false));
    unwrap(view.render(scene, camera()));
    EXPECT_GT(passes_of(view, stage), relighting);
}

INSTANTIATE_TEST_SUITE_P(In, Changes, all_modes, mode_name);

}  // namespace
}  // namespace tessera::test
