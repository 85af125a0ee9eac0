#pragma once

#include "ui/common/text.h"

class QPushButton;

namespace beamscope {

/// A message that stays until it is closed or replaced, and interrupts nothing. Hidden while it has none.
class Banner : public QFrame {
public:
    Banner();

    void showError(const QString& message);
    /// With an `action`, a button that closes the banner and calls `act`.
    void showNote(const QString& message, const QString& action = {}, std::function<void()> act = {});
    void clear();

    QString text() const { return label_->text(); }
    bool showsError() const;

private:
    void setMessage(const QString& message, bool error, const QString& action);

    Label* label_ = new Label;
    QPushButton* button_;
    std::function<void()> act_;
};

} // namespace beamscope
