#include "ui/lessons/scene.h"

namespace beamscope {

std::shared_ptr<const Mine> besideIn(const Scene& scene, const Facts& facts) {
    if (scene.beside.isEmpty())
        return nullptr;
    const Inspection& given = *facts.searches.at(scene.beside);
    return std::make_shared<const Mine>(Mine{{.forced = given.trace, .mine = given.trace.winner()}, given});
}

void applyScene(InspectState& state, const Scene& scene, const Facts& facts) {
    state.setMine(besideIn(scene, facts));
    state.setStep(scene.step > 0 ? scene.step - 1 : state.trace().lastStep());
    state.select(std::nullopt);
    state.selectRank(scene.rank - 1);
}

} // namespace beamscope
