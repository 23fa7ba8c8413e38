"""The weighted longest common subsequences of ROUGE-W."""

import numpy as np
from numba import njit

RUN_WEIGHT = 1.2


@njit(cache=True, nogil=True)
def in_common_subsequences(
    wanted: np.ndarray, tokens: np.ndarray, starts: np.ndarray
) -> np.ndarray:
    """Which of `wanted` lie on its best subsequence with any one sentence of `tokens`."""
    is_common = np.zeros(len(wanted), np.bool_)
    weights = np.arange(len(wanted) + 2) ** RUN_WEIGHT
    for number in range(len(starts) - 1):
        own = tokens[starts[number] : starts[number + 1]]
        best = np.zeros((len(wanted) + 1, len(own) + 1))
        runs = np.zeros(best.shape, np.int64)
        for i in range(len(wanted)):
            for j in range(len(own)):
                if wanted[i] == own[j]:
                    run = runs[i, j]
                    best[i + 1, j + 1] = best[i, j] + weights[run + 1] - weights[run]
                    runs[i + 1, j + 1] = run + 1
                else:
                    best[i + 1, j + 1] = max(best[i, j + 1], best[i + 1, j])
        i, j = len(wanted), len(own)
        while i and j:
            if runs[i, j]:
                i, j = i - 1, j - 1
                is_common[i] = True
            elif best[i - 1, j] >= best[i, j - 1]:
                i -= 1
            else:
                j -= 1
    return is_common
