"""Sources of chance that tests control."""

import random
from collections import deque


class Loaded:
    """Gives the faces that it is loaded with, then seeded ones."""

    def __init__(self, *faces, seed=0):
        self.faces, self.random = deque(faces), random.Random(seed)

    def load(self, *faces):
        self.faces.extend(faces)

    def choices(self, population, *, k):
        faces = [self.faces.popleft() if self.faces else self.random.choice(population) for _ in range(k)]
        assert all(face in population for face in faces), f"{faces} are not faces of a d{len(population)}"
        return faces


class Steady:
    """Every die of one size shows the same face, so it does not matter who rolls first."""

    def __init__(self, fraction):
        self.fraction = fraction

    def choices(self, population, *, k):
        return [population[min(len(population) - 1, int(self.fraction * len(population)))]] * k
