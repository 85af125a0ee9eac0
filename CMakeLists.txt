cmake_minimum_required(VERSION 3.25)
project(Beamscope VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A desktop translator that shows its beam search, attention and coverage")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-Wall -Wextra -Wno-sign-compare -Wno-missing-field-initializers
                    $<$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_GREATER:$<CXX_COMPILER_VERSION>,13>>:-Wno-dangling-reference>)

include(GNUInstallDirs)
include(packaging/cmake/Dependencies.cmake)
include(packaging/cmake/Layers.cmake)

add_subdirectory(core)
add_subdirectory(resources)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)

enable_testing()
add_subdirectory(tests)
