#include "ui/inspect/page_export.h"

#include "core/analysis/winner_map.h"
#include "ui/inspect/page_data.h"

#include <QEventLoop>
#include <QProgressDialog>

#include <algorithm>
#include <set>

namespace beamscope {
namespace {

Inspections awaitSearches(Inspector& inspector, QWidget* parent) {
    Channel channel(inspector.session().worker());
    QProgressDialog dialog(QObject::tr("Searching at each α…"), QObject::tr("Cancel"), 0, 0, parent);
    QEventLoop loop;
    Inspections searches;
    QString failure;
    dialog.setWindowModality(Qt::WindowModal);
    dialog.show();
    QObject::connect(&dialog, &QProgressDialog::canceled, &loop, &QEventLoop::quit);
    QObject::connect(&channel, &Channel::failed, &loop, [&](const QString& message) {
        failure = message;
        loop.quit();
    });
    channel.run(
        [bench = inspector.bench(), list = inspector.imported(), steering = inspector.steering(),
         options = inspector.state().trace().options](const Job& job) {
            return overAlpha(options, [&](const SearchOptions& moved) {
                return list ? std::make_shared<const Inspection>(rerank(list, moved))
                            : bench->inspect(
                                  steeredSearch(bench->model(), bench->sentence(), moved, steering, job.progress));
            });
        },
        [&](Inspections done) {
            searches = std::move(done);
            loop.quit();
        });
    loop.exec();
    if (!failure.isEmpty())
        throw Error(failure);
    if (searches.empty())
        throw Cancelled();
    return searches;
}

} // namespace

Inspections overAlpha(const SearchOptions& options,
                      const std::function<std::shared_ptr<const Inspection>(const SearchOptions&)>& run) {
    std::set<double> alphas{options.alpha};
    if (options.scoring.final.cs)
        for (const double alpha : WinnerMap::blank(options).alphas)
            if (alpha < 1) // where log P does not count, every search runs on to its limit
                alphas.insert(alpha);
    Inspections searches;
    for (SearchOptions moved = options; const double alpha : alphas) {
        moved.alpha = alpha;
        searches.push_back(run(moved));
    }
    return searches;
}

QByteArray searchPage(const Inspections& searches, const SearchOptions& options) {
    PageData data;
    QJsonArray stops;
    int first = 0;
    for (const auto& search : searches) {
        first = search->trace.options.alpha == options.alpha ? static_cast<int>(stops.size()) : first;
        stops << data.addSearch(search);
    }
    const QString note = searches.front()->imported ? QObject::tr("α reranks an imported list. It does not search.")
                         : searches.size() > 1      ? QObject::tr("Each stop of α is a search that really ran.")
                                                    : QString();
    return data.html(searches.front()->source.text,
                     {QJsonObject{{"searches", stops}, {"note", note}, {"scene", QJsonObject{{"search", first}}}}});
}

Export pageExport(Inspector& inspector, QWidget* parent) {
    return {QObject::tr("Page that replays the search"), {"html"}, [&inspector, parent](const QString&) {
                const std::shared_ptr<const Inspection> shown = inspector.state().inspection();
                if (!shown)
                    throw Error(QObject::tr("There is no search to export."));
                return searchPage(inspector.bench() || inspector.imported() ? awaitSearches(inspector, parent)
                                                                            : Inspections{shown},
                                  shown->trace.options);
            }};
}

} // namespace beamscope
