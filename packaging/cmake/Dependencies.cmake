find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Widgets Svg PrintSupport Test)
find_package(QCustomPlotQt6 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(Threads REQUIRED)

set(BEAMSCOPE_DEPS "${PROJECT_SOURCE_DIR}/.deps" CACHE PATH "The prefix made from packaging/environment.yml")
if(NOT EXISTS "${BEAMSCOPE_DEPS}/lib/libtorch_cpu.so")
    message(FATAL_ERROR "LibTorch is not in ${BEAMSCOPE_DEPS}. Run packaging/setup.sh first.")
endif()

# Named one by one: searching the whole prefix would let its zlib and friends shadow the system's.
# Its libstdc++ is newer than the compiler's, and LibTorch needs it.
function(beamscope_private_libraries name)
    list(TRANSFORM ARGN PREPEND "${BEAMSCOPE_DEPS}/lib/" OUTPUT_VARIABLE paths)
    add_library(Beamscope::${name} INTERFACE IMPORTED)
    target_link_libraries(Beamscope::${name} INTERFACE ${paths})
    target_include_directories(Beamscope::${name} INTERFACE "${BEAMSCOPE_DEPS}/include")
    set(BEAMSCOPE_LIBRARIES_${name} ${ARGN} PARENT_SCOPE)
    set(BEAMSCOPE_PRIVATE_PATHS ${BEAMSCOPE_PRIVATE_PATHS} ${paths} PARENT_SCOPE)
endfunction()
beamscope_private_libraries(numerics libsentencepiece.so.0 libhwy.so.1 libstdc++.so.6)
beamscope_private_libraries(torch libtorch_cpu.so libc10.so libsentencepiece_train.so.0)
