"""One sweep of collapsed Gibbs sampling for the mixture-event-aspect model.

Huang and Huang, section 3.1.2. Aspects are numbered with the global ones first. A sentence of
day `t` may use the windows `t` to `t + width - 1`. A sweep costs tokens times aspects.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

GLOBAL, LOCAL = 0, 1
_TOKENS_BEFORE_RESCALING = 24  # any more, and a product of counts could leave a float's range


class Text(NamedTuple):
    terms: np.ndarray  # in order within each sentence, so that a term's repeats are adjacent
    starts: np.ndarray
    day: np.ndarray  # of each sentence, counted in days that have news


class Choices(NamedTuple):
    """The hidden variables."""

    aspect: np.ndarray  # η and z, for each sentence
    offset: np.ndarray  # v, as the number of its window less that of its day
    in_aspect: np.ndarray  # y, for each token: 1 for an aspect word and 0 for a background word


class Counts(NamedTuple):
    term_aspect: np.ndarray
    aspect_tokens: np.ndarray
    background: np.ndarray  # by term
    day_offset: np.ndarray
    window_scope: np.ndarray
    window_local: np.ndarray  # by window and local aspect
    global_sentences: np.ndarray  # by global aspect


class Priors(NamedTuple):
    alpha_global: float = 0.1
    alpha_local: float = 0.1
    mix_global: float = 1.0
    mix_local: float = 1.0
    beta: float = 0.01
    gamma: float = 1.0
    lambda_: float = 0.1


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def sweep(text: Text, choices: Choices, counts: Counts, priors: Priors, seed: np.uint64) -> None:
    """It is one function, with no slice in its loop, as numba counts references to each view."""
    terms, starts, days = text
    aspects, offsets, in_aspect = choices
    term_aspect, totals, background, day_offset, window_scope, window_local, of_global = counts
    alpha_global, alpha_local, mix_global, mix_local, beta, gamma, lambda_ = priors
    (vocabulary, size), width, globals_ = term_aspect.shape, day_offset.shape[1], len(of_global)
    locals_, betas, mix = size - globals_, vocabulary * beta, mix_global + mix_local
    all_global, in_background, tokens = of_global.sum(), background.sum(), len(terms)
    weights, divisors, by_window = np.empty(size), np.empty(size), np.empty((2, width))
    of_locals, longest = weights[globals_:], 0
    for sentence in range(len(days)):  # np.diff would add seconds to the first run, to compile it
        longest = max(longest, starts[sentence + 1] - starts[sentence])
    own, own_betas = np.empty(longest + 1, np.uint32), np.empty(longest + 1)

    for sentence in range(len(days)):
        day, aspect = days[sentence], np.uint64(aspects[sentence])
        first, stop = np.uint64(starts[sentence]), np.uint64(starts[sentence + 1])

        # Take the sentence out of the counts, and list its aspect words.
        length, previous, repeats = 0, -1, 0
        for token in range(first, stop):
            term, is_own = terms[token], in_aspect[token]
            repeats *= term == previous
            own[length], own_betas[length] = term, beta + repeats
            length, previous, repeats = length + is_own, term, repeats + is_own
        for place in range(length):
            term_aspect[own[place], aspect] -= 1
        totals[aspect] -= length
        window = day + offsets[sentence]
        day_offset[day, offsets[sentence]] -= 1
        if aspects[sentence] < globals_:
            window_scope[window, GLOBAL] -= 1
            of_global[aspect] -= 1
            all_global -= 1
        else:
            window_scope[window, LOCAL] -= 1
            window_local[window, aspects[sentence] - globals_] -= 1

        # The chance of each aspect before its words are seen, summed over the windows.
        for k in range(size):
            weights[k], divisors[k] = 0, 1
        to_be_global = 0.0
        for offset in range(width):
            window = day + offset
            n_global, n_local = window_scope[window, GLOBAL], window_scope[window, LOCAL]
            share = (day_offset[day, offset] + lambda_) / (n_global + n_local + mix)
            by_window[GLOBAL, offset] = share * (n_global + mix_global)
            to_be_global += by_window[GLOBAL, offset]
            share *= (n_local + mix_local) / (n_local + locals_ * alpha_local)
            by_window[LOCAL, offset] = share
            for k in range(locals_):
                of_locals[k] += share * (window_local[window, k] + alpha_local)
        to_be_global /= all_global + globals_ * alpha_global
        for k in range(globals_):
            weights[k] = to_be_global * (of_global[k] + alpha_global)

        # Its words, two at a time. Dividing is slow, so the divisors are gathered first.
        for place in range(0, length - 1, 2):
            a, a_beta, extra = own[place], own_betas[place], betas + place
            b, b_beta = own[place + 1], own_betas[place + 1]
            for k in range(size):
                weights[k] *= (term_aspect[a, k] + a_beta) * (term_aspect[b, k] + b_beta)
                divisors[k] *= (totals[k] + extra) * (totals[k] + extra + 1)
            if (place + 2) % _TOKENS_BEFORE_RESCALING == 0:
                _rescale(weights, divisors)
        if length % 2:
            a, a_beta, extra = own[length - 1], own_betas[length - 1], betas + length - 1
            for k in range(size):
                weights[k] *= term_aspect[a, k] + a_beta
                divisors[k] *= totals[k] + extra
        total = 0.0
        for k in range(size):
            weights[k] /= divisors[k]
            total += weights[k]

        # Most sentences stay where they are, so that is tried first.
        seed, uniform = _next(seed)
        rest, chosen = uniform * total - weights[aspect], aspects[sentence]
        weights[aspect] = 0
        for k in range(size if rest >= 0 else 0):
            rest -= weights[k]
            if rest < 0:
                chosen = k
                break

        # Its window, given the aspect.
        aspect, scope, total = np.uint64(chosen), int(chosen >= globals_), 0.0
        for offset in range(width):
            if scope == LOCAL:
                in_window = window_local[day + offset, chosen - globals_]
                by_window[LOCAL, offset] *= in_window + alpha_local
            total += by_window[scope, offset]
        seed, uniform = _next(seed)
        rest, offset = uniform * total, 0
        for k in range(width - 1):
            rest -= by_window[scope, k]
            offset += rest >= 0
        aspects[sentence], offsets[sentence] = chosen, offset
        day_offset[day, offset] += 1
        window_scope[day + offset, scope] += 1
        if scope == GLOBAL:
            of_global[aspect] += 1
            all_global += 1
        else:
            window_local[day + offset, chosen - globals_] += 1
        for place in range(length):
            term_aspect[own[place], aspect] += 1

        # Each word: background or aspect. There is no branch, as it could not be predicted.
        in_this = totals[aspect] + length
        for token in range(first, stop):
            term, was = terms[token], np.float64(in_aspect[token])
            here, there = term_aspect[term, aspect] - was, background[term] - (1 - was)
            in_this, in_background = in_this - was, in_background - (1 - was)
            seed, uniform = _next(seed)
            for_aspect = (tokens - 1 + gamma - in_background) * (in_background + betas)
            against = (in_background + gamma) * (in_this + betas)
            is_own = uniform * (there + beta) * against < (1 - uniform) * (here + beta) * for_aspect
            now, in_aspect[token] = np.float64(is_own), is_own
            term_aspect[term, aspect], background[term] = here + now, there + (1 - now)
            in_this, in_background = in_this + now, in_background + (1 - now)
        totals[aspect] = in_this


@njit(cache=True, nogil=True)
def _rescale(weights: np.ndarray, divisors: np.ndarray) -> None:
    largest = 0.0
    for k in range(len(weights)):
        weights[k] /= divisors[k]
        largest = max(largest, weights[k])
    for k in range(len(weights)):
        weights[k], divisors[k] = weights[k] / largest, 1


@njit(cache=True, nogil=True)
def _next(state: np.uint64) -> tuple[np.uint64, float]:
    """Knuth's MMIX generator, of which the top bits are used. Numba's own is far slower."""
    state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return state, np.int64(state >> np.uint64(24)) / 2.0**40
