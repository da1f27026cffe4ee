import numpy as np
from scipy.special import ndtr

from ratings.methods.normal import normal_cdf


def test_normal_cdf_agrees_with_scipy():
    z = np.append(np.random.default_rng(0).normal(0, 4, 100_000), [0, -40, 40, -np.inf, np.inf, np.nan])
    np.testing.assert_allclose(normal_cdf(z), ndtr(z), rtol=0, atol=1e-10)


def test_normal_cdf_keeps_its_precision_in_the_tail():
    z = np.linspace(-9, -3, 1001)
    np.testing.assert_allclose(normal_cdf(z), ndtr(z), rtol=1e-6)
