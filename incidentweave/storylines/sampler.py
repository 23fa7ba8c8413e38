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
def sweep(text: Text, choices: Choices, counts: Counts, priors: Priors, draws: np.ndarray) -> None:
    """`draws` holds a uniform number for each token, and then two for each sentence."""
    terms, starts, days = text
    aspects, offsets, in_aspect = choices
    term_aspect, aspect_tokens, background, day_offset, window_scope, window_local, of_global = counts
    alpha_global, alpha_local, mix_global, mix_local, beta, gamma, lambda_ = priors
    (vocabulary, size), width, globals_ = term_aspect.shape, day_offset.shape[1], len(of_global)
    locals_, all_betas = size - globals_, vocabulary * beta
    in_aspects, in_background = aspect_tokens.sum(), background.sum()
    all_global = of_global.sum()
    weights, divisors, by_window = np.empty(size), np.empty(size), np.empty((2, width))
    longest = np.diff(starts).max()
    own, own_betas = np.empty(longest + 1, np.uint32), np.empty(longest + 1)

    for sentence in range(len(days)):
        day, aspect, first, stop = days[sentence], aspects[sentence], starts[sentence], starts[sentence + 1]
        # Take the sentence out of the counts, and list its aspect words.
        length, previous, repeats = 0, -1, 0.0
        for token in range(first, stop):
            term, is_own = terms[token], in_aspect[token]
            repeats = repeats if term == previous else 0.0
            own[length], own_betas[length] = term, beta + repeats
            term_aspect[term, aspect] -= is_own
            length, previous, repeats = length + is_own, term, repeats + is_own
        aspect_tokens[aspect] -= length
        window = day + offsets[sentence]
        day_offset[day, offsets[sentence]] -= 1
        if aspect < globals_:
            window_scope[window, GLOBAL] -= 1
            of_global[aspect] -= 1
            all_global -= 1
        else:
            window_scope[window, LOCAL] -= 1
            window_local[window, aspect - globals_] -= 1

        # The chance of each aspect before its words are seen, summed over the windows.
        weights[:] = 0
        of_locals, to_be_global = weights[globals_:], 0.0
        for offset in range(width):
            window = day + offset
            n_global, n_local = window_scope[window, GLOBAL], window_scope[window, LOCAL]
            share = (day_offset[day, offset] + lambda_) / (n_global + n_local + mix_global + mix_local)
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
        divisors[:] = 1
        for place in range(0, length - 1, 2):
            one, other = own[place], own[place + 1]
            one_beta, other_beta, extra = own_betas[place], own_betas[place + 1], all_betas + place
            for k in range(size):
                weights[k] *= (term_aspect[one, k] + one_beta) * (term_aspect[other, k] + other_beta)
                divisors[k] *= (aspect_tokens[k] + extra) * (aspect_tokens[k] + extra + 1)
            if (place + 2) % _TOKENS_BEFORE_RESCALING == 0:
                weights /= divisors
                weights /= weights.max()
                divisors[:] = 1
        if length % 2:
            one, one_beta, extra = own[length - 1], own_betas[length - 1], all_betas + length - 1
            for k in range(size):
                weights[k] *= term_aspect[one, k] + one_beta
                divisors[k] *= aspect_tokens[k] + extra
        for k in range(size):
            weights[k] /= divisors[k]
        aspect = _draw(weights, draws[len(terms) + 2 * sentence])

        # Its window, given the aspect.
        scope = GLOBAL if aspect < globals_ else LOCAL
        if scope == LOCAL:
            for offset in range(width):
                by_window[LOCAL, offset] *= window_local[day + offset, aspect - globals_] + alpha_local
        offset = _draw(by_window[scope], draws[len(terms) + 2 * sentence + 1])
        aspects[sentence], offsets[sentence] = aspect, offset
        day_offset[day, offset] += 1
        window_scope[day + offset, scope] += 1
        if scope == GLOBAL:
            of_global[aspect] += 1
            all_global += 1
        else:
            window_local[day + offset, aspect - globals_] += 1
        for place in range(length):
            term_aspect[own[place], aspect] += 1

        # Each word: background or aspect. There is no branch, as it could not be predicted.
        in_this = aspect_tokens[aspect] + length
        for token in range(first, stop):
            term, was = terms[token], np.float64(in_aspect[token])
            here, there = term_aspect[term, aspect] - was, background[term] - (1 - was)
            in_this, in_aspects, in_background = in_this - was, in_aspects - was, in_background - (1 - was)
            for_aspect = (in_aspects + gamma) * (here + beta) * (in_background + all_betas)
            against = (in_background + gamma) * (there + beta) * (in_this + all_betas)
            is_own = draws[token] * (for_aspect + against) < for_aspect
            now = np.float64(is_own)
            in_aspect[token] = is_own
            term_aspect[term, aspect], background[term] = here + now, there + (1 - now)
            in_this, in_aspects, in_background = in_this + now, in_aspects + now, in_background + (1 - now)
        aspect_tokens[aspect] = in_this


@njit(cache=True, nogil=True, fastmath=True, inline="always")
def _draw(weights: np.ndarray, uniform: float) -> int:
    total = 0.0
    for k in range(len(weights)):
        total += weights[k]
    rest = uniform * total
    for k in range(len(weights) - 1):
        rest -= weights[k]
        if rest < 0:
            return k
    return len(weights) - 1
