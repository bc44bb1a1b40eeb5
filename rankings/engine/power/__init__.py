"""The Power model: a Kalman filter on Poisson goals, set out in docs/power.md.

Strengths are in log goals: a lead of x multiplies a side's goals by e^x and its opponent's by e^-x.
Only `compiled`, and `fit` through it, start numba.
"""
