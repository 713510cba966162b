"""Finds the training images of Fashion-MNIST (Xiao, Rasul and Vollgraf 2017) most like some others.

It reads Debian's package dataset-fashion-mnist. An argument limits the images that are searched.
"""

import gzip
import sys
from pathlib import Path

import numpy as np

import widrow

FOLDER = Path("/usr/share/datasets/fashion-mnist")
KINDS = ["T-shirt", "trousers", "pullover", "dress", "coat"]
KINDS += ["sandal", "shirt", "sneaker", "bag", "boot"]


def read(part: str, most: int) -> tuple[np.ndarray, np.ndarray]:
    with gzip.open(FOLDER / f"{part}-images-idx3-ubyte.gz") as file:
        images = np.frombuffer(file.read(16 + 784 * most), np.uint8, offset=16)
    with gzip.open(FOLDER / f"{part}-labels-idx1-ubyte.gz") as file:
        return images.reshape(-1, 784), np.frombuffer(file.read(8 + most), np.uint8, offset=8)


def main(most: int) -> None:
    (images, kinds), (queries, query_kinds) = read("train", most), read("t10k", 1000)
    _, indices = widrow.Neighbors().fit(images).kneighbors(queries, 3)
    for kind, nearest in zip(query_kinds[:5], indices, strict=False):
        print(f"{KINDS[kind]}:", ", ".join(f"image {i} ({KINDS[kinds[i]]})" for i in nearest))
    print(f"The nearest is of the same kind for {np.mean(kinds[indices[:, 0]] == query_kinds):.0%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 60000)
