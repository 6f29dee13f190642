"""Measure a model against labelled documents, and repeat the papers' experiments."""
