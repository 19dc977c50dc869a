"""Why we lose the races that we lose, or only just win, according to a profile."""

_SMALL_FILE = (
    "A fixed 2 ms or so goes on looking for titles, second tables, footers and totals, "
    "which the peer does not do. No one step stands out."
)
_LARGE_FILE = (
    "Every cell is split off as text and only then becomes a number, where the peer "
    "converts as it reads. About 40% of the time goes before that, on finding the "
    "encoding and measuring each row to allow for titles and footers."
)
_MANY_LIMITS = (
    "Only a few weights can reach their limit in each round of moves and Newton "
    "solves, so it takes a dozen rounds or more, and thousands of numpy calls. The "
    "peer runs one compiled loop."
)
_SMALL_SVC = (
    "Each move of weight between two examples takes about fifteen numpy calls, where "
    "the peer runs one compiled loop."
)
_MANY_STREETS = (
    "Pairs of classes are solved in stacks, where a pair that has nearly settled still "
    "pays for every move and solve of its stack."
)
_SMALL_KMEANS = (
    "Each start runs by itself, so that the loop reads as the chapter does. A step is "
    "dozens of numpy calls, which cost more than their arithmetic."
)
_SMALL_TREE = (
    "Each level of the tree takes over a hundred numpy calls, and with so few values, "
    "starting a call costs more than its arithmetic."
)
_REPEATS = (
    "The peer's sort speeds up when values repeat, and ours does the same work for "
    "every row. A second search just for repeated values gains only 1.3 to 1.4 times, "
    "and would double the code to read."
)
_BINS = (
    "The peer tries only 255 cuts for each feature, in compiled code. We try every "
    "cut, as the classic version does."
)
_CENTRING = (
    "With few columns the weights are found at once, and the time goes on passes "
    "through the rows, to check them, centre them and multiply them."
)
_WHOLE_TABLES = (
    "Over a third of the time goes on the whole kernel table for each pair of classes. "
    "The peer works out only the few rows that it needs."
)
_WIDE_FILE = (
    "Each column costs about 0.1 ms, to find its header, totals and decimal mark, on "
    "top of splitting it and converting it."
)

NOTES = {
    "DummyRegressor 500,000 × 4": (
        "Half of the time goes on checking every cell of X for missing values, as all "
        "our models do, while the peer never looks at X."
    ),
    "DummyClassifier 500,000 × 4": (
        "A quarter of the time goes on checking every cell of X for missing values, as "
        "all our models do, while the peer never looks at X."
    ),
    "LogisticRegression 200 × 1,000": (
        "Most of the time goes on about 130 products with the whole table, which "
        "Newton's method needs to find its jumps among 1,000 weights."
    ),
    "PCA 100,000 × 64": (
        "Nearly all the time goes on two passes through the table, to find the axes "
        "and to project onto them, which the peer must make too."
    ),
    "Ridge 200,000 × 20": _CENTRING,
    "Lasso 1,000,000 × 2": _CENTRING,
    "KMeans 333 × 4": _SMALL_KMEANS,
    "KMeans 700 × 4, 10 starts": _SMALL_KMEANS,
    "tree, 569 × 2": _SMALL_TREE,
    "regression tree, 700 × 10": _SMALL_TREE,
    "tree, digits": _REPEATS,
    "tree, 75,000 × 10, repeats": _REPEATS,
    "forest, digits": _REPEATS,
    "forest, 75,000 × 10, repeats": _REPEATS,
    "boosting against histograms, 500 × 10": _BINS,
    "boosting against histograms, 5,000 × 10": _BINS,
    "boosting against histograms, 35,000 × 10": _BINS,
    "SVC, rbf, 569 × 2, C=100": _MANY_LIMITS,
    "SVC, linear, 700 × 12": _MANY_LIMITS,
    "SVC, linear, 569 × 30": _SMALL_SVC,
    "SVC, rbf, 569 × 2": _SMALL_SVC,
    "SVC, rbf, 569 × 30": _SMALL_SVC,
    "SVC, rbf, 700 × 12": _SMALL_SVC,
    "SVC, rbf, 700 × 8, 50 classes": _MANY_STREETS,
    "SVC, rbf, digits": _MANY_STREETS,
    "SVC, linear, digits": _WHOLE_TABLES,
    "read_csv, 344 × 8 with gaps": _SMALL_FILE,
    "read_csv, 569 × 31": _SMALL_FILE,
    "read_csv, 2,000 × 500": _WIDE_FILE,
    "read_csv, 100,000 × 8": _LARGE_FILE,
    "read_csv, 1,000,000 × 8": _LARGE_FILE,
    "read_csv, 100,000 × 3 with unique text and times": (
        "Every different cell becomes a Python string, and the form of the dates is "
        "worked out, where the peer leaves the text in one block."
    ),
    "read_csv, 100,000 × 8 with gaps": _LARGE_FILE,
    "read_csv, 500,000 × 8 with quoted words, against the C engine": _LARGE_FILE,
    "read_csv, 100,000 × 8 with decimal commas": _LARGE_FILE,
}
