#pragma once

#include "values.h"

// What __widrow__(VERB, ...) can do. Each takes the arguments after VERB. NET is the struct inside
// a network object.
namespace widrow::oct {

/// [NET, RECORD] = train(NET, X, T, EW, SETS): SETS has the columns trainInd, valInd and testInd.
Values train_network(const Values& arguments);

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
