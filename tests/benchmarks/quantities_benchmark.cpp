// How often the comparison of quantities objects to translations, and how long it takes.
//
//   quantities_benchmark SOURCE FROM TARGET TO [--list]

#include "core/text/quantities.h"
#include "core/text/text_file.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QTextStream>

using namespace beamscope;

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    QTextStream out(stdout);
    if (arguments.size() < 5) {
        out << "Usage: quantities_benchmark SOURCE FROM TARGET TO [--list]\n";
        return 2;
    }
    const QStringList sources = readLines(arguments[1]);
    const QStringList targets = readLines(arguments[3]);
    const QString& from = arguments[2];
    const QString& to = arguments[4];

    QElapsedTimer timer;
    timer.start();
    findQuantities({}, from);
    findQuantities({}, to);
    const qint64 tables = timer.restart();
    std::vector<std::vector<QuantityMismatch>> lines;
    for (qsizetype i = 0; i < std::min(sources.size(), targets.size()); ++i)
        lines.push_back(compareQuantities(findQuantities(sources[i], from), findQuantities(targets[i], to)));
    const double microseconds = timer.nsecsElapsed() / 1e3 / lines.size();

    int any = 0;
    int certain = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        any += lines[i].empty() ? 0 : 1;
        certain += std::ranges::any_of(lines[i], &QuantityMismatch::certain) ? 1 : 0;
        for (const QuantityMismatch& mismatch : arguments.contains("--list") ? lines[i] : decltype(lines)::value_type())
            out << i + 1 << '\t' << (mismatch.certain ? "certain" : "slight") << '\t'
                << (mismatch.source ? mismatch.source->span.of(sources[i]) : "") << '\t'
                << (mismatch.target ? mismatch.target->span.of(targets[i]) : "") << '\n';
    }
    out << QString("%1-%2: %3 pairs, a mismatch in %4%, a certain one in %5%; %6 µs a pair, tables %7 ms\n")
               .arg(from, to)
               .arg(lines.size())
               .arg(100.0 * any / lines.size(), 0, 'f', 1)
               .arg(100.0 * certain / lines.size(), 0, 'f', 1)
               .arg(microseconds, 0, 'f', 0)
               .arg(tables);
}
