#include "tests/support/test.h"

#include <QApplication>

BEAMSCOPE_TEST_MAIN(QApplication)
