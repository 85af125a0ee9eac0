#include "core/analysis/winner_groups.h"

#include "core/model/n_best.h"
#include "tests/support/test.h"

namespace beamscope::winner_groups_test {

class WinnerGroupsTest : public QObject {
    Q_OBJECT
private slots:
    void wordingsShareAGroupAndOmissionsAndPaddingDoNot() {
        const SplitText source = splitOfTokens({" close", " the", " bridge", " by", " next", " spring"});
        WinnerMap map = WinnerMap::blank({});
        const auto add = [&map](int column, int length, const std::vector<double>& coverage) {
            map.cells[column] = static_cast<int>(map.winners.size());
            map.winners.emplace_back(length);
            map.coverages.push_back(coverage);
        };
        add(0, 4, {1, 1, 1, 0.1, 0.1, 0.1});
        add(1, 5, {1, 0.1, 1, 0.9, 0.2, 0.1});
        add(2, 7, {1, 1, 1, 1, 1, 1});
        add(3, 8, {1.2, 0.1, 1, 1, 1, 1}); // an article is a matter of wording
        add(9, 14, {2, 2, 2, 2, 2, 2});

        const std::vector<WinnerGroup> groups = groupWinners(map, source, {});
        QCOMPARE(groups.size(), 3);
        QCOMPARE(groups[0].winners, (std::vector{0, 1}));
        QCOMPARE(groups[0].leftOut.at(0).of(source.text), "by next spring");
        QCOMPARE(groups[1].winners, (std::vector{2, 3}));
        QVERIFY(groups[1].leftOut.empty() && !groups[1].longer && groups[2].longer);
    }
};

BEAMSCOPE_TEST(WinnerGroupsTest)

} // namespace beamscope::winner_groups_test

#include "winner_groups_test.moc"
