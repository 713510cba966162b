#pragma once

#include "values.h"

// What __widrow__(VERB, ...) can do. Each takes the arguments after VERB. NET is the struct inside
// a network object, and DATA is what wdr.series or, with targets, wdr.training_data makes.
namespace widrow::oct {

/// [X, HEIGHTS, SAMPLES] = join_cells(CELL, WHAT)
Values join_cells(const Values& arguments);
/// CELL = split_cells(X, HEIGHTS, SAMPLES, STEPS)
Values split_cells(const Values& arguments);

/// [Y, AF] = simulate_series(NET, DATA)
Values simulate_series(const Values& arguments);

/// [NET, RECORD] = train(NET, DATA, SETS): SETS has trainInd, valInd and testInd, which are columns
/// of the targets or, if its by_value is true, their elements.
Values train_network(const Values& arguments);
/// [NET, RECORD] = train_by_rules(NET, DATA, SETS, SEED)
Values train_by_rules(const Values& arguments);
/// [NET, Y, AF] = adapt(NET, DATA, PASSES)
Values adapt_network(const Values& arguments);
/// [DW, LS] = learn(NAME, LP, SIGNALS, LS): SIGNALS has W, P, A, T, E, gW and D.
Values learn_once(const Values& arguments);

/// NET = design_linear(NET, DATA)
Values design_linear(const Values& arguments);
/// [LW, B] = design_exact(P, T, SPREAD)
Values design_exact(const Values& arguments);
/// [CHOSEN, LW, B, ERRORS] = design_greedy(P, T, OPTIONS): OPTIONS has newrb's.
Values design_greedy(const Values& arguments);
/// [LW, B] = design_hopfield(T)
Values design_hopfield(const Values& arguments);

/// POSITIONS = grid_positions(TOPOLOGY, SIZES)
Values positions_on_grid(const Values& arguments);
/// D = unit_distances(MEASURE, POSITIONS)
Values distances_of_units(const Values& arguments);
/// Z = distances(MEASURE, W', P)
Values distances_between(const Values& arguments);
/// W' = principal_start(X, POSITIONS)
Values start_map(const Values& arguments);

/// BYTES = pack_model(NET, NAMES): NAMES has inputs, targets, classes and the inputs' ranges.
Values pack_model(const Values& arguments);
/// write_model(FILE, BYTES)
Values write_model(const Values& arguments);
/// MODEL = read_model(FILE)
Values read_model(const Values& arguments);
/// [Y, COLUMNS, NOTES] = predict_model(BYTES, DATA, LEVEL, WITH_COLUMNS): DATA is a file's name or
/// a struct of columns.
Values predict_model(const Values& arguments);

}  // namespace widrow::oct
