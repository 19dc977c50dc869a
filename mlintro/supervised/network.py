"""The arithmetic of a neural network: forwards to a score, backwards to gradients.

Layer i has a table `weights[i]`, with a row for each input and a column for each of
its neurons, and a list `biases[i]`, with a starting value for each neuron.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mlintro.core.types import Bools, Floats, Ints
from mlintro.foundations.class_scores import cross_entropy_gradient, sigmoid


class Activation(NamedTuple):
    """An activation function, and its derivative in terms of its output.

    `gain` sets how large the random weights are that a network starts from.

    >>> ACTIVATIONS["relu"].function(np.array([-2.0, 3.0])).tolist()
    [0.0, 3.0]
    """

    function: Callable[[Floats], Floats]
    derivative: Callable[[Floats], Floats | Bools]
    gain: int = 6


ACTIVATIONS = {
    "relu": Activation(lambda z: np.maximum(z, 0), lambda out: out > 0),
    "tanh": Activation(np.tanh, lambda out: 1 - out**2),
    "logistic": Activation(sigmoid, lambda out: out * (1 - out), gain=2),
    "identity": Activation(lambda z: z, np.ones_like),
}


def forward(
    X: Floats, weights: list[Floats], biases: list[Floats], activation: str = "relu"
) -> list[Floats]:
    """What every layer puts out: X itself first, and the class scores last.

    >>> weights = [np.array([[1.0, -1.0]]), np.array([[1.0], [1.0]])]
    >>> layers = forward(np.array([[-3.0]]), weights, [np.zeros(2), np.zeros(1)])
    >>> [layer.tolist() for layer in layers]
    [[[-3.0]], [[0.0, 3.0]], [[3.0]]]
    """
    activate = ACTIVATIONS[activation].function
    layers = [X]
    for W, b in zip(weights[:-1], biases[:-1], strict=True):
        layers.append(activate(layers[-1] @ W + b))
    return [*layers, layers[-1] @ weights[-1] + biases[-1]]


def backward(
    layers: list[Floats], y: Ints, weights: list[Floats], activation: str = "relu"
) -> tuple[list[Floats], list[Floats]]:
    """Backpropagation: the gradient of the total loss for every weight and bias.

    `layers` is what `forward` returned, and `y` holds the true classes, 0 to K−1.

    >>> weights = [np.zeros((1, 1))]
    >>> layers = forward(np.array([[4.0]]), weights, [np.zeros(1)])
    >>> weight_slopes, bias_slopes = backward(layers, np.array([1]), weights)
    >>> weight_slopes[0].tolist(), bias_slopes[0].tolist()
    ([[-2.0]], [-0.5])
    """
    gradient = cross_entropy_gradient(layers[-1], y)
    weight_slopes, bias_slopes = [], []
    for i in reversed(range(len(weights))):
        weight_slopes.append(layers[i].T @ gradient)
        bias_slopes.append(gradient.sum(axis=0))
        if i > 0:  # back through the weights, then through the activation function
            gradient = np.dot(gradient, weights[i].T)
            gradient *= ACTIVATIONS[activation].derivative(layers[i])
    return weight_slopes[::-1], bias_slopes[::-1]
