beamscope_layer(test_support tests/support PUBLIC beamscope_lessons Qt6::Test Qt6::Network PRIVATE zip)
target_compile_definitions(beamscope_test_support PRIVATE
    BEAMSCOPE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures" BEAMSCOPE_PROGRAM="$<TARGET_FILE:beamscope>")

# One program for each folder, and one CTest entry for each *_test.cpp in it.
function(beamscope_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    if(NOT sources)
        return()
    endif()
    add_executable(${folder}_tests ${sources})
    set_target_properties(${folder}_tests PROPERTIES AUTOMOC ON)
    target_link_libraries(${folder}_tests PRIVATE beamscope_test_support ${ARGN})
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_test(NAME ${folder}/${name} COMMAND ${folder}_tests ${name})
        set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 900)
    endforeach()
endfunction()

foreach(folder search text formats terms analysis storage translation evaluation lessons fuzz app)
    beamscope_tests(${folder})
endforeach()
beamscope_tests(model Beamscope::numerics)
beamscope_tests(training beamscope_training)
beamscope_tests(ui beamscope_ui)

# The tests of our own threading, with nothing else, for the tsan preset.
add_executable(thread_tests EXCLUDE_FROM_ALL ../core/model/thread_pool.cpp ../ui/worker.cpp ../ui/worker.h support/test.cpp
               model/main.cpp model/thread_pool_test.cpp ui/worker_test.cpp)
set_target_properties(thread_tests PROPERTIES AUTOMOC ON)
target_compile_definitions(thread_tests PRIVATE BEAMSCOPE_FIXTURES="" BEAMSCOPE_PROGRAM="")
target_include_directories(thread_tests SYSTEM PRIVATE "${BEAMSCOPE_DEPS}/include")
target_include_directories(thread_tests PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(thread_tests PRIVATE Qt6::Test Threads::Threads)

# The readers of tests/fuzz under libFuzzer. The fuzz preset has the flags that this needs.
file(GLOB readers CONFIGURE_DEPENDS fuzz/*reader*.cpp)
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/libfuzzer/fuzzer.cpp ${readers})
target_link_libraries(fuzzer PRIVATE beamscope_test_support -fsanitize=fuzzer)
target_link_directories(fuzzer PRIVATE "${BEAMSCOPE_DEPS}/lib") # libFuzzer asks for libstdc++ before we can

# Each benchmark is a program of its own, built on request: cmake --build build/release --target NAME
file(GLOB benchmarks CONFIGURE_DEPENDS benchmarks/*.cpp)
foreach(source IN LISTS benchmarks)
    cmake_path(GET source STEM name)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${name} PRIVATE beamscope_ui Qt6::Test)
endforeach()
target_link_libraries(round_trip_benchmark PRIVATE md4c-html)

# Drives the window for the pictures in docs/images. See screenshots/make.sh.
add_executable(screenshots EXCLUDE_FROM_ALL screenshots/screenshots.cpp)
target_link_libraries(screenshots PRIVATE beamscope_test_support beamscope_ui)
