"""Annotation of streams and of whole corpora."""
