#include "core/translation/judges.h"

#include "core/storage/routes.h"
#include "core/translation/second_reader.h"

namespace beamscope {

bool translates(const Engine& engine, const LanguagePair& languages) {
    const auto agree = [](const QString& a, const QString& b) {
        return a.isEmpty() || b.isEmpty() || a.section('-', 0, 0) == b.section('-', 0, 0);
    };
    return !engine.onward && agree(languages.from, engine.from()) && agree(languages.to, engine.to());
}

Judges Judges::gather(LanguagePair languages, std::shared_ptr<const Engine> offered, const ModelOptions& options,
                      const Progress& progress) {
    Judges judges{std::move(languages)};
    auto& [from, to] = judges.languages;
    if (offered && translates(*offered, judges.languages)) {
        from = from.isEmpty() ? offered->from() : from;
        to = to.isEmpty() ? offered->to() : to;
        judges.engine = std::move(offered);
    }
    try {
        if (options.reader && readerKnows(judges.languages))
            judges.reader = openReader(options, progress);
    } catch (const Error& error) { // the other checks still run
        judges.readerProblem = error.what();
    }
    return judges;
}

Checker Judges::checker() const {
    if (!engine)
        return {nullptr, reader.get(), languages};
    return {engine->model.get(), reader.get(), languages, engine->settings.attention};
}

QString modelAtHand(const LanguagePair& languages) {
    constexpr qint64 mostBytes = qint64{500} << 20;
    if (languages.from.isEmpty() || languages.to.isEmpty())
        return {};
    for (const Route& route : routesFor(languages.from, languages.to))
        if (route.legs.size() == 1 && route.legs.front().atHand() && route.legs.front().bytes <= mostBytes)
            return route.name();
    return {};
}

} // namespace beamscope
