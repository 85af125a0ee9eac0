#pragma once

#include "core/translation/engine.h"

#include <QTest>

namespace beamscope::test {

/// The hub model that tests name, whichever model the program would choose by itself.
inline const QString kHubModel = QStringLiteral("google-t5/t5-small");
inline const QString kHubLanguageModel = QStringLiteral("HuggingFaceTB/SmolLM2-135M-Instruct");

/// A model opened once for the whole test program, downloaded if need be. Null if the hub cannot be reached, except
/// in CI, where that is a failure.
const Engine* engineNamed(const QString& name, Precision precision = Precision::Int8);

} // namespace beamscope::test

/// Skips the test unless the hub model is at hand as `*test::engineNamed(test::kHubModel)`.
#define REQUIRE_HUB_MODEL()                                                                                            \
    if (::beamscope::test::engineNamed(::beamscope::test::kHubModel) == nullptr)                                       \
    QSKIP("This test needs a model from the hub, which is neither cached nor reachable.")
