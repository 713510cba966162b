"""Estimators that fit in milliseconds."""

import widrow

SMALL = {"hidden": 6, "trainer": "bayes", "committee": 1, "max_epochs": 40}


def regressor(**params):
    return widrow.NetRegressor(**SMALL | params)


def classifier(**params):
    return widrow.NetClassifier(**SMALL | params)
