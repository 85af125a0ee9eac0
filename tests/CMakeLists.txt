beamscope_layer(test_support tests/support PUBLIC beamscope_lessons Qt6::Test Qt6::Network)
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

foreach(folder search text model analysis storage translation evaluation lessons app)
    beamscope_tests(${folder})
endforeach()
beamscope_tests(ui beamscope_ui)

# Each benchmark is a program of its own, built on request: cmake --build build/release --target NAME
file(GLOB benchmarks CONFIGURE_DEPENDS benchmarks/*.cpp)
foreach(source IN LISTS benchmarks)
    cmake_path(GET source STEM name)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${name} PRIVATE beamscope_ui Qt6::Test)
endforeach()

# Drives the window for the pictures in docs/images. See screenshots/make.sh.
add_executable(screenshots EXCLUDE_FROM_ALL screenshots/screenshots.cpp)
target_link_libraries(screenshots PRIVATE beamscope_test_support beamscope_ui)
