"""A neural network: layers of neurons, trained together by gradient descent.

This file runs the training. What a network does, `forward`, and how it learns,
`backward`, are in `network.py`: read those first.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from mlintro.core.base import ProbabilityClassifier
from mlintro.core.progress import progress
from mlintro.core.settings import as_random, check_choice, check_number, check_whole
from mlintro.core.types import Floats, Ints, Seed
from mlintro.foundations.class_scores import class_probabilities, cross_entropy
from mlintro.kernels.adam import Adam
from mlintro.kernels.batches import batches
from mlintro.supervised.network import ACTIVATIONS, backward, forward
from mlintro.supervised.network_warnings import warn_if_poor


@dataclass(eq=False)
class MLPClassifier(ProbabilityClassifier):
    """A neural network, or multi-layer perceptron. Scale the features first.

    `hidden_layer_sizes` lists the number of neurons in each hidden layer. Each neuron
    puts a weighted sum through the `activation` function: `"relu"`, `"tanh"`,
    `"logistic"` or `"identity"` (none). `alpha` is a penalty on large weights.

    An epoch passes through the shuffled rows in mini-batches of `batch_size` (`"auto"`
    is 200), each moving every weight by up to about `learning_rate_init`. Training
    ends once more than `n_iter_no_change` epochs in a row have failed to lower the
    loss by `tol`, or with a warning after `max_iter` epochs. It also warns if unscaled
    features leave it little better than the baseline, or if it gets stuck far worse
    than that. `random_state` fixes the first weights and the shuffling, and
    `verbose=True` shows progress.

    `coefs_` and `intercepts_` hold each layer's weights and biases. `loss_curve_`
    holds the average loss during each of the `n_iter_` epochs, and `loss_` the last.
    `t_` counts the examples seen, over all the epochs.

    >>> corners, differ = [[0, 0], [0, 1], [1, 0], [1, 1]], [False, True, True, False]
    >>> model = MLPClassifier((8,), learning_rate_init=0.1, random_state=0)
    >>> model.fit(corners, differ).predict(corners).tolist()
    [False, True, True, False]
    """

    hidden_layer_sizes: int | tuple[int, ...] = (100,)
    activation: str = "relu"
    alpha: float = 1e-4
    batch_size: int | str = "auto"
    learning_rate_init: float = 1e-3
    max_iter: int = 200
    tol: float = 1e-4
    n_iter_no_change: int = 10
    random_state: Seed = None
    verbose: bool = False

    def _fit(self, X: Floats, y: Ints) -> None:
        self._check_settings()
        self._check_two_classes()
        size: Any = 200 if self.batch_size == "auto" else self.batch_size
        check_whole("batch_size", size)
        random = as_random(self.random_state)
        # Adam is gradient descent with a step size for each weight. It holds them all.
        adam = Adam(list(self._random_parameters(random)))
        self.coefs_, self.intercepts_ = adam.parameters[0::2], adam.parameters[1::2]
        self._activation, self.loss_curve_ = self.activation, list[float]()
        order, best, idle = np.arange(len(X)), np.inf, 0
        for _ in progress(range(self.max_iter), "Training", self.verbose):
            random.shuffle(order)
            mini_batches = (order[at : at + size] for at in range(0, len(X), size))
            losses = [self._step(X.take(i, axis=0), y[i], adam) for i in mini_batches]
            self.loss_curve_.append(loss := sum(losses) / len(X))
            idle = idle + 1 if loss > best - self.tol else 0
            best = min(best, loss)
            if idle > self.n_iter_no_change:
                break
        self.t_ = len(X) * len(self.loss_curve_)
        warn_if_poor(X, y, self.loss_curve_, settled=idle > self.n_iter_no_change)

    def _step(self, X: Floats, y: Ints, adam: Adam) -> float:
        """Forwards, backwards and one step downhill. Returns the total loss."""
        layers = forward(X, self.coefs_, self.intercepts_, self.activation)
        slopes = backward(layers, y, self.coefs_, self.activation)
        # Cross-entropy is log loss: −log(the probability given to the true class).
        loss, gradients = float(cross_entropy(layers[-1], y).sum()), []
        for W, weight_slope, bias_slope in zip(self.coefs_, *slopes, strict=True):
            loss += self.alpha * float(np.vdot(W, W)) / 2  # the penalty
            gradients += [weight_slope + self.alpha * W, bias_slope]
        # The learning: this changes coefs_ and intercepts_ in place.
        adam.step(gradients, self.learning_rate_init, examples=len(X))
        return loss

    def _predict_proba(self, X: Floats) -> Floats:
        network = self.coefs_, self.intercepts_, self._activation
        scores = [forward(X[i], *network)[-1] for i in batches(len(X), width=128)]
        return class_probabilities(np.vstack(scores))

    def _random_parameters(self, random: "np.random.RandomState") -> Iterator[Floats]:
        """The first layer's weights, then its biases, and so on for each layer."""
        outputs = 1 if len(self.classes_) == 2 else len(self.classes_)
        sizes = [self.n_features_in_, *np.ravel(self.hidden_layer_sizes), outputs]
        for inputs, neurons in pairwise(sizes):
            # This range keeps the signal about the same size from layer to layer.
            reach = np.sqrt(ACTIVATIONS[self.activation].gain / (inputs + neurons))
            yield random.uniform(-reach, reach, (inputs, neurons))
            yield random.uniform(-reach, reach, neurons)

    @property
    def loss_(self) -> float:
        """The average loss during the last epoch."""
        self._check_fitted()
        return self.loss_curve_[-1]

    @property
    def n_iter_(self) -> int:
        """How many epochs it trained for."""
        self._check_fitted()
        return len(self.loss_curve_)

    def _check_settings(self) -> None:
        for neurons in np.array(self.hidden_layer_sizes, dtype=object).flat:
            check_whole("Each of hidden_layer_sizes", neurons)
        check_choice("activation", self.activation, list(ACTIVATIONS))
        check_number("alpha", self.alpha, at_least=0)
        check_number("learning_rate_init", self.learning_rate_init, above=0)
        check_whole("max_iter", self.max_iter)
        check_number("tol", self.tol, at_least=0)
        check_whole("n_iter_no_change", self.n_iter_no_change)
