"""Applying and scoring Tsuruoka's spelling rules."""
