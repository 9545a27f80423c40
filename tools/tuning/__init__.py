"""Fits the engine's numbers: `label` and `fit` for the evaluation, `errors` for the weak levels."""
