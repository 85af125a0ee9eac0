// How often a language is detected rightly, from five sentences down to a single word.
//
//   detection_benchmark FILE.tsv     with a header, and the columns language, sentence and English

#include "core/text/language_detection.h"
#include "core/text/text_file.h"
#include "core/text/words.h"

#include <QCoreApplication>
#include <QTextStream>

#include <map>

using namespace beamscope;

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QTextStream out(stdout);
    if (argc != 2) {
        out << "Usage: detection_benchmark FILE.tsv\n";
        return 2;
    }
    struct Tally {
        int right = 0;
        int wrong = 0;
        int all = 0;
    };
    std::map<QString, Tally> tallies;
    const auto count = [&tallies](const QString& name, const std::optional<QString>& found, const QString& language) {
        Tally& tally = tallies[name];
        ++tally.all;
        if (found)
            ++(found == language ? tally.right : tally.wrong);
    };

    std::map<QString, QStringList> pending;
    for (const QString& line : readLines(QCoreApplication::arguments()[1]).mid(1)) {
        const QString language = line.section('\t', 0, 0);
        const QString sentence = line.section('\t', 1, 1);
        const std::vector<Span> words = findWords(sentence);
        const auto ifIn = [&language](const QString& text) {
            return isInLanguage(text, language, "en") ? std::optional(language) : std::nullopt;
        };
        count("one sentence", detectLanguage(sentence), language);
        count("two words", detectLanguage(sentence.left(words[words.size() > 1 ? 1 : 0].end)), language);
        count("a sentence where English is expected", ifIn(sentence), language);
        count("its English, taken for that language", ifIn(line.section('\t', 2, 2)), "en");
        count("a sentence, taken for another language", otherLanguage(sentence, language), language);
        if ((pending[language] << sentence).size() == 5)
            count("five sentences", detectLanguage(std::exchange(pending[language], {}).join(' ')), language);
    }
    for (const auto& [name, tally] : tallies)
        out << QString("%1: %2% right and %3% wrong, of %4\n")
                   .arg(name)
                   .arg(100.0 * tally.right / tally.all, 0, 'f', 2)
                   .arg(100.0 * tally.wrong / tally.all, 0, 'f', 2)
                   .arg(tally.all);
}
