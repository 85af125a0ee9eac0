cmake_minimum_required(VERSION 3.25)
project(StepSearch LANGUAGES CXX)

find_package(Beamscope REQUIRED)
add_executable(step_search step_search.cpp)
target_link_libraries(step_search PRIVATE Beamscope::core)
