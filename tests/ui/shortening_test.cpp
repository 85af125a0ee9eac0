#include "tests/support/test.h"
#include "ui/common/text.h"

namespace beamscope::shortening_test {

class ShorteningTest : public QObject {
    Q_OBJECT
private slots:
    void endsInAnEllipsisAndSplitsNoCharacter() {
        QCOMPARE(shortened("house", 5), QString("house"));
        QCOMPARE(shortened("houses", 5), QString("hous…"));
        QCOMPARE(shortened("abc𠮷def", 5), QString("abc…"));
        QCOMPARE(shortened("ab𠮷def", 5), QString("ab𠮷…"));
    }
};

BEAMSCOPE_TEST(ShorteningTest)

} // namespace beamscope::shortening_test

#include "shortening_test.moc"
