"""Finds the most similar of some short texts, by the cosine between their weighted word counts."""

import re

import numpy as np

import widrow

TEXTS = [
    "The pump lost pressure after its seal began to leak",
    "A worn seal made the second pump leak oil",
    "The invoice was sent twice and the customer wants a refund",
    "Please refund the customer, whose invoice shows the wrong price",
    "The sensor reads a high temperature when the fan stops",
    "A blocked fan raised the temperature of the cabinet",
]

documents = [re.findall(r"[a-z]+", text.lower()) for text in TEXTS]
vocabulary = sorted({word for words in documents for word in words})
counts = np.array([[words.count(word) for word in vocabulary] for words in documents])
rarity = np.log(len(TEXTS) / np.count_nonzero(counts, axis=0))

distances, indices = widrow.Neighbors(metric="cosine").fit(counts * rarity).kneighbors(k=1)
for number, text in enumerate(TEXTS):
    print(f"{number} is most like {indices[number, 0]} ({1 - distances[number, 0]:.2f}): {text}")
