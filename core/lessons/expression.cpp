#include "core/lessons/expression.h"

#include <QRegularExpression>

#include <algorithm>

namespace beamscope {
namespace {

/// Keeps both the parser's recursion and the evaluation's shallow.
constexpr int kLongestExpression = 500;

/// Operators, from the loosest to the tightest. `not` and the minus sign stand before one operand.
const std::array<QStringList, 7> kOperatorLevels{
    {{"or"}, {"and"}, {"not"}, {"==", "!=", "<", "<=", ">", ">="}, {"+", "-"}, {"*", "/"}, {"-"}}};

Fact applyOperator(const QString& name, const Fact& a, const Fact& b) {
    if (name == "==" || name == "!=")
        return (a == b) == (name == "==");
    const double x = std::get<double>(a);
    const double y = std::get<double>(b);
    if (name.front() == '<')
        return name == "<" ? x < y : x <= y;
    if (name.front() == '>')
        return name == ">" ? x > y : x >= y;
    if (name == "+" || name == "-")
        return name == "+" ? x + y : x - y;
    return name == "*" ? x * y : x / y;
}

class ExpressionParser {
public:
    ExpressionParser(const QString& source, const QStringList& searches) : source_(source), searches_(searches) {
        static const QRegularExpression token(R"('[^']*'|"[^"]*"|\d+(?:\.\d+)?|\w+|[<>=!]=|\S)");
        if (source.size() > kLongestExpression)
            fail(QString("it is longer than %1 characters").arg(kLongestExpression));
        for (const QRegularExpressionMatch& match : token.globalMatch(source))
            tokens_ << match.captured();
    }

    Expression whole() {
        Expression expression = level(0);
        if (!tokens_.isEmpty())
            fail(QString("\"%1\" was not expected").arg(tokens_.front()));
        expression.source = source_;
        return expression;
    }

    void require(const Expression& expression, FactType type, const QString& user) const {
        constexpr std::array kNames{"a number", "text", "a condition"};
        if (expression.type != type)
            fail(QString("%1 needs %2, not %3")
                     .arg(user, kNames[static_cast<int>(type)], kNames[static_cast<int>(expression.type)]));
    }

private:
    [[noreturn]] void fail(const QString& fault) const {
        throw UsageError(QString("In \"%1\", %2.").arg(source_.left(kLongestExpression / 4), fault));
    }

    QString take() {
        if (tokens_.isEmpty())
            fail("the end comes too soon");
        return tokens_.takeFirst();
    }

    bool skip(const QString& token) { return tokens_.value(0) == token && !take().isEmpty(); }

    void expect(const QString& token) {
        if (!skip(token))
            fail(QString("\"%1\" is missing").arg(token));
    }

    int ordinal() {
        const int number = take().toInt();
        if (number < 1)
            fail("# and @ need a whole number from 1");
        return number;
    }

    Expression level(std::size_t depth) {
        if (depth == kOperatorLevels.size())
            return operand();
        const QStringList& names = kOperatorLevels[depth];
        if (names.size() == 1 && (names[0] == "not" || names[0] == "-"))
            return skip(names[0]) ? negated(names[0], level(depth)) : level(depth + 1);
        Expression left = level(depth + 1);
        while (names.contains(tokens_.value(0))) {
            const QString name = take();
            left = joined(name, left, level(depth + 1));
        }
        return left;
    }

    Expression negated(const QString& name, const Expression& inner) const {
        require(inner, name == "not" ? FactType::Truth : FactType::Number, '"' + name + '"');
        return {{}, inner.type, [value = inner.value](const Facts& facts) -> Fact {
                    const Fact fact = value(facts);
                    return std::holds_alternative<bool>(fact) ? Fact(!std::get<bool>(fact))
                                                              : Fact(-std::get<double>(fact));
                }};
    }

    Expression joined(const QString& name, const Expression& left, const Expression& right) const {
        const bool logical = name == "and" || name == "or";
        const bool equality = name == "==" || name == "!=";
        const FactType operands = logical ? FactType::Truth : equality ? left.type : FactType::Number;
        require(left, operands, '"' + name + '"');
        require(right, operands, '"' + name + '"');
        return {{},
                QString("+-*/").contains(name) ? FactType::Number : FactType::Truth,
                [name, logical, a = left.value, b = right.value](const Facts& facts) {
                    const Fact first = a(facts);
                    if (logical)
                        return std::get<bool>(first) == (name == "or") ? first : b(facts);
                    return applyOperator(name, first, b(facts));
                }};
    }

    Expression operand() {
        const QString token = take();
        const auto constant = [](const Fact& fact) {
            return Expression{{}, static_cast<FactType>(fact.index()), [fact](const Facts&) { return fact; }};
        };
        if (token == "(") {
            Expression inner = level(0);
            expect(")");
            return inner;
        }
        if (token.front().isDigit())
            return constant(token.toDouble());
        if (token.size() > 1 && (token.front() == '\'' || token.front() == '"'))
            return constant(token.mid(1).chopped(1));
        if (token == "shownStep")
            return {{}, FactType::Number, [](const Facts& facts) { return static_cast<double>(facts.shownStep); }};
        if (token != "shown" && !searches_.contains(token))
            fail(QString("there is no search \"%1\"; there are %2").arg(token, searches_.join(", ")));
        return fieldOf(token);
    }

    Expression fieldOf(const QString& search) {
        const bool shown = search == "shown";
        const int rank = !shown && skip("#") ? ordinal() : 1;
        const int step = !shown && skip("@") ? ordinal() : 0;
        expect(".");
        const QString name = take();
        QStringList names;
        for (const FactField& known : factFields())
            names << known.name;
        if (!names.contains(name))
            fail(QString("there is no field \"%1\"; there are %2").arg(name, names.join(", ")));
        const FactField field = factFields()[names.indexOf(name)];

        Expression argument{{}, FactType::Text, [](const Facts&) { return QString(); }};
        if (field.takesText) {
            expect("(");
            argument = level(0);
            require(argument, FactType::Text, name);
            expect(")");
        }
        return {{}, field.type, [search, shown, rank, step, field, text = argument.value](const Facts& facts) {
                    const auto found = facts.searches.find(shown ? "now" : search);
                    if (found == facts.searches.end() || !found->second)
                        throw Error(QString("\"%1\" has not been decoded.").arg(search));
                    const Subject subject =
                        Subject::in(*found->second, shown ? facts.shownRank : rank, shown ? facts.shownStep : step);
                    return field.read(subject, std::get<QString>(text(facts)));
                }};
    }

    const QString& source_;
    const QStringList& searches_;
    QStringList tokens_;
};

} // namespace

Expression Expression::parse(const QString& source, const QStringList& searches) {
    return ExpressionParser(source, searches).whole();
}

Expression Expression::parseCondition(const QString& source, const QStringList& searches) {
    ExpressionParser parser(source, searches);
    Expression condition = parser.whole();
    parser.require(condition, FactType::Truth, "the check");
    return condition;
}

bool Expression::holds(const Facts& facts) const {
    try {
        return std::get<bool>(value(facts));
    } catch (const Error&) {
        return false;
    }
}

} // namespace beamscope
