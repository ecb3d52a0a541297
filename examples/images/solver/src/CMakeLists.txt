cmake_minimum_required(VERSION 3.13)
project(solver C)

set(GREETING "hi" CACHE STRING "What each rank says")
find_package(MPI REQUIRED COMPONENTS C)

add_executable(solver solver.c)
target_compile_definitions(solver PRIVATE GREETING="${GREETING}")
target_link_libraries(solver PRIVATE MPI::MPI_C)
install(TARGETS solver)
